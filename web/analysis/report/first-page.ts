// The report's first page: the board's questions, each answered by a sentence.

import type { Cell } from "../../io/formats/write-csv.ts";
import { QUESTIONS } from "../planning/figures.ts";
import { FEWEST_FOR_ONE_SPRING, growthAnswer, TYPICAL_PERCENTILE } from "../planning/growth.ts";
import { ALL } from "../planning/merge-groups.ts";
import { columnChart, dotChart, type Mark } from "./charts.ts";
import type { DistrictReport } from "./district-report.ts";
import { type Content, type Markup, markup } from "./markup.ts";
import { heading, isShown, printed, type Row, rowsOf, valueIn } from "./printing.ts";

const YEARS_SHOWN = 5;
const CHART_HEIGHT = 150;
const PERCENTILES_TO_EITHER_SIDE = 20;

const isDistrict = ({ school, disability = ALL }: Row): boolean => school === ALL && disability === ALL;

export const districtByYear = ({ tables }: DistrictReport): Row[] =>
  rowsOf(tables.results).filter(isDistrict).slice(-YEARS_SHOWN);

/** The newest spring's, or for a small district those of several together. */
export function latestResults({ tables, year }: DistrictReport): { when: string; rows: Row[] } {
  const pooled = rowsOf(tables.pooled);
  return pooled.length > 0
    ? { when: `springs ${pooled[0].year}`, rows: pooled }
    : { when: `spring ${year}`, rows: rowsOf(tables.results).filter((row) => row.year === year) };
}

/** A limit such as "under 5%" would be drawn as a result or as nothing, so a series with one has no chart. */
function barsOf(rows: Row[], figure: string): Mark[] {
  const bars = rows.flatMap((row) => {
    const value = valueIn(row[figure]);
    return value === null ? [] : { name: String(row.year), value, label: printed(row[figure]) };
  });
  return bars.length === rows.length ? bars : [];
}

const rangeIn = (row: Row, figure: string): [number, number] => [
  Number(row[`${figure}_low`]),
  Number(row[`${figure}_high`]),
];

const answer = (lead: string, stressed: string, rest: string): Markup =>
  markup`<p class="answer">${lead}<strong>${stressed}</strong>${rest}</p>`;

function growthSection({ growth, tables }: DistrictReport): Content | null {
  const rows = rowsOf(tables.growth).filter(isDistrict);
  const years = rows.filter(({ year }) => year !== ALL);
  const [newest, pooled] = [years.at(-1), rows.at(-1)];
  const isPooled = years.length > 1 && (valueIn(newest?.tests ?? null) ?? 0) < FEWEST_FOR_ONE_SPRING;
  const row = isPooled ? pooled : newest;
  if (!growth || !row || !isShown(row.percentile)) return null;
  const [low, high] = rangeIn(row, "percentile");
  const when = isPooled ? `springs ${years[0].year} to ${newest?.year}` : `spring ${row.year}`;
  const dots = years
    .filter(({ percentile }) => isShown(percentile))
    .slice(-YEARS_SHOWN)
    .map((one) => ({
      name: String(one.year),
      value: Number(one.percentile),
      label: String(one.percentile),
      range: rangeIn(one, "percentile"),
    }));
  const typical = {
    value: TYPICAL_PERCENTILE,
    label: `Typical: ${TYPICAL_PERCENTILE}`,
    reach: PERCENTILES_TO_EITHER_SIDE,
  };
  const [fewest, most] = rangeIn(row, "exits_expected");
  return [
    answer(...growthAnswer(when, { estimate: Number(row.percentile), low, high })),
    dots.length > 0 && dotChart(`${growth.name} each spring, with its range`, dots, typical, CHART_HEIGHT),
    markup`<p>Among them, ${printed(row.exits)} met the exit rule, where typical growth would give ${printed(fewest)} to ${printed(most)}. <span class="quiet">${growth.comparison}</span></p>`,
  ];
}

/** Without a reference, the district is compared with its own past. */
function progressSection(report: DistrictReport): Content | null {
  const { when, rows } = latestResults(report);
  const share = rows.find(isDistrict)?.made_progress_percent;
  if (!isShown(share)) return null;
  const { name, verb } = report.figures.made_progress;
  const bars = barsOf(
    districtByYear(report).filter((row) => row.made_progress !== null),
    "made_progress_percent",
  );
  return [
    answer(`In ${when}, `, `${share} ${verb}`, ". There is no outside reference here to compare that with."),
    bars.length > 1 && columnChart(`${name}, each spring`, bars, CHART_HEIGHT),
  ];
}

function caseloadSection(report: DistrictReport): Content | null {
  const coming = rowsOf(report.tables.caseload).filter(
    ({ school, grade }) => school === ALL && grade === ALL,
  );
  const [next] = coming;
  if (!isShown(next?.students)) return null;
  const [low, high] = rangeIn(next, "students").map(printed);
  const staff = typeof next.staff === "number" ? ` That takes ${next.staff.toFixed(1)} teachers.` : "";
  const exits = rowsOf(report.tables.exits).find(
    (row) => row.school === ALL && row.latest_grade === ALL && row.year === next.year,
  );
  const exiting =
    typeof exits?.exits === "number"
      ? ` About ${printed(exits.exits)} of today's students should exit then.`
      : "";
  const bars = [
    ...barsOf(districtByYear(report), "tested"),
    ...barsOf(coming, "students").map((bar, at) => ({ ...bar, range: rangeIn(coming[at], "students") })),
  ];
  return [
    answer(
      "We expect to test ",
      `about ${printed(next.students)}`,
      ` in spring ${next.year} (range ${low} to ${high}).${staff}${exiting}`,
    ),
    bars.length > 1 &&
      columnChart(
        "English learners tested each spring, and expected (lighter, with a range)",
        bars,
        CHART_HEIGHT,
      ),
  ];
}

function tiles(report: DistrictReport): Content {
  const { when, rows } = latestResults(report);
  const [tested, latest] = [districtByYear(report).at(-1)?.tested, rows.find(isDistrict)];
  const tile = (label: string, value: Cell | undefined, detail: string): Markup | false =>
    isShown(value) &&
    markup`<div><dt class="label">${label}</dt><dd class="value">${printed(value)}</dd><dd class="quiet">${detail}</dd></div>`;
  const shares = (["made_progress", "exited", "long_term"] as const).map((key) =>
    tile(report.figures[key].name, latest?.[`${key}_percent`], `in ${when}`),
  );
  const all = [tile("English learners tested", tested, `in spring ${report.year}`), ...shares];
  return all.some(Boolean)
    ? markup`<dl class="tiles">${all}</dl>`
    : markup`<p>There are too few students for any figure to be shared.</p>`;
}

export function firstPage(report: DistrictReport): Content {
  const sections: [string, Content | null][] = [
    [QUESTIONS.growth, growthSection(report) ?? progressSection(report)],
    [QUESTIONS.caseload, caseloadSection(report)],
    [QUESTIONS.time, report.timeToExit && answer(...report.timeToExit)],
  ];
  return [
    report.warnings.map((warning) => markup`<p class="warning">${warning}</p>`),
    tiles(report),
    sections.map(([question, content]) => content !== null && [heading(question), content]),
    markup`<p class="quiet">To protect students, counts and shares are approximate. Terms are explained on the last page.</p>`,
  ];
}
