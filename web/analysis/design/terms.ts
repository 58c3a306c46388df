import { InputError } from "../../base/problem.ts";
import { DOMAINS } from "../../cohort/cohort.ts";
import { isBuiltIn } from "./columns.ts";
import type { ModelOptions } from "./options.ts";

/** A built-in variable, such as `time` or `grade`, or a covariate. */
export interface Factor {
  variable: string;
  squared: boolean;
}

/** A product of factors. */
export type Term = Factor[];

const MOST_TERMS = 60;

// A forecast carries covariates forward unchanged, which would be wrong for each of these.
const NOT_COVARIATES = new Map([
  ...["score", "score2", "first_score", "met_rule", ...DOMAINS].map((name): [string, string] => [
    name,
    "Scores enter the hazard through the choice of model: m2 has the first score, and m5 the exit rule or the score.",
  ]),
  ["exited", "It is the outcome, so leave it out."],
  ["year", 'Write "time" for years since the first test.'],
  ["student", "Students already have effects of their own, so leave it out."],
  ["school", "Schools already have effects of their own, so leave it out."],
]);

export function termName(term: Term): string {
  return term.map(({ variable, squared }) => (squared ? `${variable}^2` : variable)).join(":");
}

export function formulaOf(terms: Term[]): string {
  return terms.map(termName).join(" + ") || "1";
}

export function isAlone(term: Term, variable: string): boolean {
  return termName(term) === variable;
}

/** Reads `a + b`, `a:b` (their product), `a*b` (both and their product), `a^2` and `1` (the intercept alone). */
export function parseTerms(formula: string): Term[] {
  const refuse = (message: string, fix: string): never => {
    throw new InputError({ message: `The terms "${formula}" ${message}`, fix });
  };
  const parseFactor = (text: string): Factor => {
    const match = /^([^^()~|]+?)\s*(\^\s*2)?$/.exec(text.trim().replace(/^I\((.*)\)$/, "$1"));
    if (!match || /^[-\d.\s]+$|(^|\s)-/.test(match[1])) {
      return refuse(
        text.trim() ? `cannot be read at "${text.trim()}".` : "have an empty term.",
        'Write them like "time + time^2 + swd + swd:time".',
      );
    }
    const lowerCase = match[1].toLowerCase();
    const objection = NOT_COVARIATES.get(lowerCase);
    if (objection) refuse(`name "${match[1]}", which cannot be a covariate.`, objection);
    if (lowerCase === "grade" && match[2])
      refuse("square the grade.", 'Write "grade": it gives each grade its own mean.');
    return { variable: isBuiltIn(lowerCase) ? lowerCase : match[1], squared: match[2] !== undefined };
  };

  const terms = new Map<string, Term>();
  for (const part of formula.split("+").filter((text) => text.trim() !== "1")) {
    let crossed: Term[] = [];
    for (const side of part.split("*")) {
      const term = side.split(":").map(parseFactor);
      crossed = [...crossed, term, ...crossed.map((earlier) => [...earlier, ...term])];
      if (terms.size + crossed.length > MOST_TERMS) refuse(`come to more than ${MOST_TERMS}.`, "Use fewer.");
    }
    for (const term of crossed) {
      const key = termName(term).split(":").sort().join(":");
      if (!terms.has(key)) terms.set(key, term);
    }
  }
  return [...terms.values()];
}

/** The columns that the options' terms need from the file. */
export function covariatesOf(options: ModelOptions): string[] {
  const factors = [options.growth, options.hazard].flatMap((formula) =>
    formula === undefined ? [] : parseTerms(formula).flat(),
  );
  return [...new Set(factors.map(({ variable }) => variable))].filter((name) => !isBuiltIn(name));
}
