// The district report as printable pages.

import { countOf, formatCount } from "../../base/wording.ts";
import type { Cell, NamedTable } from "../../io/formats/write-csv.ts";
import { HIDDEN } from "../planning/blur.ts";
import { ALL } from "../planning/merge-groups.ts";
import { type Bar, columnChart } from "./charts.ts";
import type { DistrictReport } from "./district-report.ts";
import { type Content, type Markup, markup } from "./markup.ts";
import type { Measure } from "./results-by-year.ts";
import { REPORT_STYLES } from "./styles.ts";

type Row = Record<string, Cell>;
type Column = [heading: string, cell: (row: Row) => Cell];

const YEARS_SHOWN = 5;
/** More than this are listed in two columns, for next spring alone. */
const MOST_SCHOOLS_IN_FULL = 12;
const NONE = "–";
const WIDE: [number, number] = [690, 130];
const HALF: [number, number] = [330, 100];

function rowsOf({ header, rows }: NamedTable): Row[] {
  return Array.from(rows, (row) => Object.fromEntries(header.map((key, at) => [key, row[at]])));
}

/** A figure of a shared table, as a printed table writes it. */
function printed(cell: Cell | undefined): string {
  if (cell === null || cell === undefined) return NONE;
  return String(cell)
    .replace(/^about /, "")
    .replace(" to ", "–")
    .replace(/\d{4,}/g, (digits) => formatCount(Number(digits)));
}

/** A band is drawn at its middle, and a lower bound at itself. An upper bound gets no bar, which would look like a result. */
function barOf(name: Cell, cell: Cell): Bar[] {
  const numbers = String(cell).match(/\d+/g)?.map(Number);
  if (!numbers) return [];
  const value = numbers.reduce((sum, number) => sum + number) / numbers.length;
  const label = printed(cell).replace("under ", "<").replace("over ", ">");
  if (label.startsWith("<")) return [{ name: String(name), value: 0, label, range: [0, value] }];
  return [{ name: String(name), value, label, isTentative: label.startsWith(">") }];
}

function forecastBarOf(name: Cell, { students, students_low, students_high }: Row): Bar[] {
  const range: Bar["range"] = [Number(students_low), Number(students_high)];
  return barOf(name, students).map((bar) => ({ ...bar, range, isTentative: true }));
}

/** A column that is empty throughout is left out. */
function table(caption: string, rows: Row[], [[first, nameOf], ...others]: Column[]): Markup {
  const columns = others.filter(([, cell]) => rows.some((row) => cell(row) !== null));
  const line = (row: Row): Markup =>
    markup`<tr class="${row.isTotal ? "total" : ""}"><th scope="row">${nameOf(row)}</th>${columns.map(([, cell]) => markup`<td>${printed(cell(row))}</td>`)}</tr>\n`;
  return markup`<div class="scroll" role="group" aria-label="${caption}" tabindex="0"><table>
<thead><tr><th scope="col">${first}</th>${columns.map(([heading]) => markup`<th scope="col">${heading}</th>`)}</tr></thead>
<tbody>${rows.map(line)}</tbody></table></div>`;
}

const teachers = ({ staff }: Row): Cell => (typeof staff === "number" ? staff.toFixed(1) : staff);

const heading = (text: string): Markup => markup`<h2 class="heading">${text}</h2>`;

const schoolsThenTotal = (rows: Row[]): Row[] =>
  rows.map((row) => (row.school === ALL ? { ...row, school: "All schools", isTotal: 1 } : row));

function measureNames({ longTermYears }: DistrictReport): [Measure, string][] {
  return [
    ["made_progress", "Made progress"],
    ["proficient", "Proficient"],
    ["exited", "Exited"],
    ["long_term", `Not proficient within ${longTermYears} years`],
  ];
}

function resultColumns(report: DistrictReport): Column[] {
  return [
    ["Tested", (row) => row.tested],
    ...measureNames(report).map(([measure, name]): Column => [name, (row) => row[`${measure}_percent`]]),
    ["Former English learners", (row) => row.former],
  ];
}

function inBrief({ year, tables }: DistrictReport, next: Row | undefined): string {
  const median = rowsOf(tables.medians).find(
    (row) => row.entry_grade === ALL && row.first_level === ALL,
  )?.median_years;
  const years = Number(String(median).match(/\d+/));
  const followed = "Of the students followed from their first test,";
  const sentences = [
    typeof next?.students === "number" &&
      `About ${printed(next.students)} English learners are expected to be tested in spring ${year + 1} (range ${printed(next.students_low)} to ${printed(next.students_high)}).`,
    typeof median === "number" && `${followed} half had exited within ${countOf(median, "year")}.`,
    typeof median === "string" &&
      years > 1 &&
      `${followed} more than half had not exited after ${years} years.`,
  ];
  return sentences.filter(Boolean).join(" ");
}

function overview(report: DistrictReport): Content {
  const years = rowsOf(report.tables.results)
    .filter(({ school, disability }) => school === ALL && disability === ALL)
    .slice(-YEARS_SHOWN);
  const now = years[years.length - 1];
  const coming = rowsOf(report.tables.caseload).filter(
    ({ school, grade }) => school === ALL && grade === ALL,
  );
  const tile = (label: string, value: Cell, detail: string): Markup =>
    markup`<div><dt class="label">${label}</dt><dd class="value">${printed(value)}</dd><dd class="quiet">${detail}</dd></div>`;
  const isShown = (cell: Cell): boolean => cell !== null && cell !== HIDDEN;
  const shares = measureNames(report).filter(([measure]) => isShown(now[measure]));
  const tested = [
    ...years.flatMap(({ year, tested }) => barOf(year, tested)),
    ...coming.flatMap((row) => forecastBarOf(row.year, row)),
  ];
  const trends = measureNames(report)
    .map(([measure, name]) => ({
      name,
      bars: years.flatMap((row) => barOf(row.year, row[`${measure}_percent`])),
    }))
    .filter(({ bars }) => bars.length > 1);
  const top = Math.max(...trends.flatMap(({ bars }) => bars.map(({ value, range }) => range?.[1] ?? value)));
  return [
    report.warnings.map((warning) => markup`<p class="warning">${warning}</p>`),
    markup`<dl class="tiles">${tile("Tested", now.tested, "English learners")}${shares
      .slice(0, 3)
      .map(([measure, name]) =>
        tile(
          name,
          now[`${measure}_percent`],
          measure === "made_progress"
            ? `${printed(now[measure])} of ${printed(now.tested_both_years)}`
            : `${printed(now[measure])} students`,
        ),
      )}</dl>`,
    markup`<p>${inBrief(report, coming[0])}</p>`,
    markup`<p class="quiet">Progress here is any rise in level, not meeting a yearly target. To protect students, counts are given in bands of five and shares are approximate. Terms are explained on the last page.</p>`,
    heading("Year by year"),
    tested.length > 0 &&
      columnChart("English learners tested each spring, and expected (lighter, with a range)", tested, WIDE),
    markup`<div class="pair">${trends.map(({ name, bars }) => columnChart(name, bars, HALF, top))}</div>`,
    table("Results by year", years, [["Spring", (row) => row.year], ...resultColumns(report)]),
  ];
}

function groups(report: DistrictReport): Content {
  const now = rowsOf(report.tables.results).filter(({ year }) => year === report.year);
  const schools = now.filter(({ disability }) => disability === ALL);
  const statuses = now.filter(({ school, disability }) => school === ALL && disability !== ALL);
  const status: Column = ["Students", (row) => (row.disability === "Yes" ? "With a disability" : "Without")];
  const grades = rowsOf(report.tables.proficient).filter(
    ({ school, grade }) => school === ALL && grade !== ALL,
  );
  const sections = [
    schools.length > 1 && [
      heading(`By school, spring ${report.year}`),
      table("Results by school", schoolsThenTotal(schools), [
        ["School", (row) => row.school],
        ...resultColumns(report),
      ]),
      markup`<p class="quiet">A small school's shares move a lot from year to year by chance, and schools serve different grades. They are not a ranking. “Under” and “over” are limits, given where a closer figure could point to a few students.</p>`,
    ],
    statuses.length > 0 && [
      heading(`By disability status, spring ${report.year}`),
      table("Results by disability status", statuses, [status, ...resultColumns(report)]),
    ],
    grades.length > 1 && [
      heading(`By grade, spring ${report.year}`),
      columnChart(
        "Share proficient",
        grades.flatMap(({ grade, percent }) => barOf(printed(grade), percent)),
        [690, 110],
      ),
    ],
  ];
  return sections.some(Boolean) && sections;
}

function outlook(report: DistrictReport): Content {
  const { year, studentsPerTeacher, tables } = report;
  const caseload = rowsOf(tables.caseload);
  const exits = rowsOf(tables.exits).filter(({ latest_grade }) => latest_grade === ALL);
  const totals = caseload.filter(({ grade }) => grade === ALL);
  const withRange = (row: Row | undefined, figure: string): Cell => {
    if (!row || row[figure] === HIDDEN) return row ? HIDDEN : null;
    return `${row[figure]} (${row[`${figure}_low`]} to ${row[`${figure}_high`]})`;
  };
  const at = (rows: Row[], school: Cell, spring: Cell) =>
    rows.find((row) => row.school === school && row.year === spring);
  const staff = `Teachers, at ${studentsPerTeacher} students each`;
  const springs = totals.filter(({ school }) => school === ALL);
  const schools = totals.filter((row) => row.year === year + 1 && row.school !== ALL);
  const grades = caseload.filter((row) => row.year === year + 1 && row.school === ALL && row.grade !== ALL);
  const isLong = schools.length > MOST_SCHOOLS_IN_FULL;
  const half = Math.ceil(schools.length / 2);
  const bySchool: Column[] = [
    ["School", (row) => row.school],
    ...springs
      .slice(0, isLong ? 1 : undefined)
      .map(
        ({ year: spring }): Column => [
          `${spring}`,
          (row) => withRange(at(totals, row.school, spring), "students"),
        ],
      ),
    [isLong ? "Teachers" : `Teachers in ${year + 1}`, teachers],
  ];
  return [
    heading("The next three springs"),
    table("The outlook by year", springs, [
      ["Spring", (row) => row.year],
      ["English learners to be tested (range)", (row) => withRange(row, "students")],
      [
        "Today's students who exit, if they stay (range)",
        (row) => withRange(at(exits, ALL, row.year), "exits"),
      ],
      [staff, teachers],
    ]),
    grades.length > 1 &&
      columnChart(
        `To be tested in spring ${year + 1}, by grade`,
        grades.flatMap((row) => forecastBarOf(printed(row.grade), row)),
        [690, 110],
      ),
    schools.length > 0 && [
      heading("To be tested at each school (range)"),
      isLong
        ? markup`<div class="pair">${table("The outlook by school", schools.slice(0, half), bySchool)}${table("The outlook by school, continued", schools.slice(half), bySchool)}</div>`
        : table("The outlook by school", schools, bySchool),
    ],
    heading("How to read this report"),
    markup`<dl class="definitions">${report.definitions.map(([term, meaning]) => markup`<div><dt>${term}:</dt> <dd>${meaning}</dd></div>\n`)}</dl>`,
  ];
}

const titleOf = ({ name }: DistrictReport): string =>
  name ? `English learners in ${name}` : "English learners";

/** To be drawn with `REPORT_STYLES`. Inside another page, its title is not that page's. */
export function reportSheetsHtml(report: DistrictReport, titleTag: "h1" | "h2"): string {
  const example = report.simulated && "Example: these students are simulated.";
  const masthead = markup`<div class="masthead"><${titleTag} class="title">${report.name ?? "District report"}</${titleTag}>
<p class="quiet">English learners: results of spring ${report.year}, and the outlook. ${example && markup`<strong>${example}</strong>`}</p></div>`;
  const running = markup`<p class="running"><span>${titleOf(report)}, spring ${report.year}</span><span>${example || "Made with Exitcast"}</span></p>`;
  const sheets = [overview(report), groups(report), outlook(report)]
    .filter((content) => content !== false)
    .map((content, at) => markup`<div class="sheet">${at === 0 ? masthead : running}${content}</div>\n`);
  return markup`<div class="report">${sheets}</div>`.markup;
}

/** One file, with no script and nothing to fetch. */
export function reportHtml(report: DistrictReport): string {
  return markup`<!doctype html>
<html lang="en-US"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>${titleOf(report)}, spring ${report.year}</title><style>body { margin: 0; }${{ markup: REPORT_STYLES }}</style></head>
<body><main>${{ markup: reportSheetsHtml(report, "h1") }}</main></body></html>
`.markup;
}
