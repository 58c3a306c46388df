const DIGITS = 4;
const DIGIT_VALUES = 2 ** 16;
const SIGN = DIGIT_VALUES / 2;

/** Four digits of 16 bits for each value, least significant first, whose order is that of the values. */
function digitsOf(values: Float64Array): Uint16Array[] {
  // Adding zero makes one zero of the two.
  const bits = new Uint16Array(values.map((value) => value + 0).buffer);
  return Array.from({ length: DIGITS }, (_, place) => {
    const digits = new Uint16Array(values.length);
    const ofPositive = place === DIGITS - 1 ? SIGN : 0;
    for (let index = 0; index < digits.length; index++)
      digits[index] = bits[DIGITS * index + place] ^ (values[index] < 0 ? DIGIT_VALUES - 1 : ofPositive);
    return digits;
  });
}

/** Every index into `values`, which hold no NaN, ascending by them and then as in `order`. A radix sort. */
export function sortedBy(order: Int32Array, values: Float64Array): Int32Array {
  let [sorted, spare] = [order.slice(), new Int32Array(order.length)];
  for (const digits of digitsOf(values)) {
    const next = new Int32Array(DIGIT_VALUES + 1);
    for (let index = 0; index < digits.length; index++) next[digits[index] + 1]++;
    if (next.includes(digits.length)) continue;
    for (let digit = 0; digit < DIGIT_VALUES; digit++) next[digit + 1] += next[digit];
    for (let at = 0; at < sorted.length; at++) spare[next[digits[sorted[at]]]++] = sorted[at];
    [sorted, spare] = [spare, sorted];
  }
  return sorted;
}
