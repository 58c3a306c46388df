/** Puts "School 2" before "School 10". */
export const compareNames = new Intl.Collator("en", { numeric: true }).compare;
