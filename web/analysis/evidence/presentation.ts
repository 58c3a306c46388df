// What the page and the command line lay out alike.

import { countOf, formatCount, listed } from "../../base/wording.ts";
import type { ParameterEstimate } from "../fit/results.ts";
import type { ComparedModel, Evaluation, ExitRate, GroupTime, Learned, ScoreCoverage } from "./results.ts";

/** A lead smaller than this, in calls right per call made, is not worth a claim. */
const NOTABLE_ACCURACY = 0.01;

const percent = (share: number): string => `${Math.round(100 * share)}%`;

/** It goes by the Brier score. Null if next spring's forecasts could not be checked. */
export function verdictOf(evaluation: Evaluation): string | null {
  const next = nextSpringVerdict(evaluation);
  const behind = evaluation[evaluation.verdictFrom].horizons
    .filter(({ years, gain }) => years > 1 && gain.brier.high < 0)
    .map(({ years }) => String(years));
  return next && behind.length > 0
    ? `${next} For ${listed(behind)} years ahead, the simple method's chances were closer.`
    : next;
}

/** Pooled, and year by year. */
function nextSpringVerdict(evaluation: Evaluation): string | null {
  const next = evaluation[evaluation.verdictFrom].horizons.find(({ years }) => years === 1);
  if (!next) return null;
  const { model, baseline, gain } = next;
  const dated = evaluation.verdictFrom === "pastYears";
  const rows = dated ? evaluation.pastYears.byYear.flatMap(({ horizons }) => horizons) : [];
  const leads = rows.filter(({ years }) => years === 1).map((one) => one.baseline.brier - one.model.brier);
  const [won, lost] = [1, -1].map((sign) => leads.filter((lead) => Math.sign(lead) === sign).length);
  const where = dated ? "In past years" : "For held-out students";
  const inYears = (count: number) => (leads.length > 1 ? ` in ${count} of ${leads.length} years` : "");
  const lead = model.accuracy - baseline.accuracy;
  if (gain.brier.estimate < 0) {
    const doubt = gain.brier.high < 0 ? "Read the forecasts with care." : "The difference could be luck.";
    const tally = leads.length > 1 ? ` overall, and${inYears(lost)}` : "";
    return `${where}, the simple method did better than Exitcast: its chances were closer to what happened${tally}. ${doubt}`;
  }
  if (lost > won)
    return `${where}, the simple method did better${inYears(lost)}, though Exitcast's chances were closer overall.`;
  if (lead <= -NOTABLE_ACCURACY)
    return `${where}, the simple method was right more often, though Exitcast's chances were closer to what happened.`;
  const tally = leads.length > 1 ? ` overall, and${inYears(won)}` : "";
  return gain.brier.low > 0
    ? `${where}, Exitcast did better than the simple method: its chances were closer to what happened${tally}.`
    : `${where}, Exitcast's chances were a little closer to what happened than the simple method's, but the difference could be luck.`;
}

/** How the reference did by itself, next spring. */
export function referenceSentences(evaluation: Evaluation): string[] {
  const next = evaluation[evaluation.verdictFrom].horizons.find(({ years }) => years === 1);
  if (!evaluation.reference || !next?.reference) return [];
  const [alone, adjusted, simple] = [next.reference, next.model, next.baseline].map(({ brier }) =>
    brier.toFixed(3),
  );
  return [
    `Forecasts start from ${evaluation.reference.name}. By itself, its error (Brier score) for next spring was ${alone}. Adjusted by your past years it was ${adjusted}, and the simple method's was ${simple}.`,
  ];
}

export function shareWithin({ below, within, above }: ScoreCoverage): number {
  return within / (below + within + above);
}

/** Whether the 80% ranges held. */
export function rangeSentences(evaluation: Evaluation): string[] {
  const { scores } = evaluation[evaluation.verdictFrom];
  const all = scores.below + scores.within + scores.above;
  const years = evaluation.pastYears.byYear.filter(({ pooled }) => pooled);
  const held = years.filter(({ exits }) => exits.inside).length;
  const [checked, inside] = (["checked", "inside"] as const).map((key) =>
    years.reduce((sum, { schools }) => sum + schools[key], 0),
  );
  return [
    all > 0 &&
      `Of ${formatCount(all)} scores, ${percent(shareWithin(scores))} fell inside the range forecast for them, ${percent(scores.below / all)} below and ${percent(scores.above / all)} above.`,
    years.length > 0 &&
      `A year's total of exits fell inside its range in ${held} of ${countOf(years.length, "year")}.${years.length > 1 && 2 * held <= years.length ? " Allow more room than the range shows when you plan on a total." : ""}`,
    checked > 0 &&
      `A school's total for a year fell inside its range in ${formatCount(inside)} of ${countOf(checked, "case")} (${percent(inside / checked)}).`,
  ].filter((sentence) => sentence !== false);
}

const AFTER: Record<ExitRate["after"], string> = {
  met: "met the rule",
  metBefore: "missed the rule after an earlier one had met it",
  missed: "missed the rule",
};

export function learnedSentences(learned: Learned): string[] {
  const { exitRates, oddYears, exitFreeYears } = learned;
  const springs = (years: number[]): string => listed(years.map(String));
  return [
    "A regression on each student's earlier scores adjusts the growth curves' forecast of the next one.",
    ...exitRates.map(
      ({ after, tests, exits }) =>
        `Exit followed ${formatCount(exits)} of the ${formatCount(tests)} tests that ${AFTER[after]} (${percent(exits / tests)}).`,
    ),
    oddYears.length > 0
      ? `Scores in ${springs(oddYears)} stood apart from the other years', and are not taken as a trend.`
      : "No year's scores stood apart from the others'.",
    ...(exitFreeYears.length > 0
      ? [
          `Next to nobody exited after spring ${springs(exitFreeYears)}, so exits are learned from the other springs.`,
        ]
      : []),
  ];
}

/** A column of 0 and 1 says no and yes, unless its header asks no such question. */
export function groupName(column: string, group: string, groups: string[]): string {
  const isFlag = groups.every((one) => !/^-?[\d.]+$/.test(one) || one === "0" || one === "1");
  if (!isFlag || /sex|gender|race|language|school/i.test(column)) return group;
  return group === "0" ? "no" : group === "1" ? "yes" : group;
}

export const ASSOCIATION_CAVEAT =
  "These are associations, not causes: the groups may differ in ways that the file does not show.";

/** A median that lies beyond the longest follow-up is known only to be over it. */
export function medianText({ median, stillClassified }: GroupTime): string {
  if (!median) return "";
  const years = (value: number | null): string => String(value ?? `over ${stillClassified.length}`);
  return `${years(median.estimate)} (${years(median.low)} to ${years(median.high)})`;
}

/** A row for each parameter of any model, in the models' own order. */
export function coefficientRows(
  models: ComparedModel[],
): { name: string; byModel: (ParameterEstimate | undefined)[] }[] {
  const names: string[] = [];
  for (const { fit } of models) {
    let next = 0;
    for (const { name } of fit.parameters) {
      if (!names.includes(name)) names.splice(next, 0, name);
      next = names.indexOf(name) + 1;
    }
  }
  return names.map((name) => ({
    name,
    byModel: models.map(({ fit }) => fit.parameters.find((parameter) => parameter.name === name)),
  }));
}
