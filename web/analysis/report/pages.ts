// The district report as printable pages.

import type { Cell } from "../../io/formats/write-csv.ts";
import { FIGURES } from "../planning/figures.ts";
import { ALL } from "../planning/merge-groups.ts";
import type { DistrictReport } from "./district-report.ts";
import { districtByYear, firstPage, latestResults } from "./first-page.ts";
import { type Content, markup } from "./markup.ts";
import { type Column, heading, isShown, type Row, rowsOf, table, withRange } from "./printing.ts";
import { REPORT_STYLES } from "./styles.ts";

/** More than this are listed in two columns, for next spring alone. */
const MOST_SCHOOLS_IN_FULL = 12;

const teachers = ({ staff }: Row): Cell => (typeof staff === "number" ? staff.toFixed(1) : staff);

const schoolsThenTotal = (rows: Row[]): Row[] =>
  rows.map((row) => (row.school === ALL ? { ...row, school: "All schools", isTotal: 1 } : row));

/** Where everyone who is proficient exits, one column says both. */
function resultColumns({ figures }: DistrictReport, rows: Row[]): Column[] {
  const isTwin = rows.every((row) => row.proficient_percent === row.exited_percent);
  return [
    [typeof rows[0].year === "number" ? "Tested" : "Tests", (row) => row.tested],
    ...FIGURES.filter((key) => key !== "proficient" || !isTwin).map(
      (key): Column => [figures[key].name, (row) => row[`${key}_percent`]],
    ),
    ["Former English learners", (row) => row.former],
  ];
}

function growthColumns({ growth }: DistrictReport): Column[] {
  return [
    [`${growth?.name} (range)`, (row) => withRange(row, "percentile")],
    ["Met the exit rule", (row) => row.exits],
    ["Expected to (range)", (row) => withRange(row, "exits_expected")],
  ];
}

function groups(report: DistrictReport): Content {
  const { tables } = report;
  const { when, rows: latest } = latestResults(report);
  const years = districtByYear(report);
  const schools = latest.filter(({ disability }) => disability === ALL);
  const statuses = latest.filter(({ school, disability }) => school === ALL && disability !== ALL);
  const status: Column = ["Students", (row) => (row.disability === "Yes" ? "With a disability" : "Without")];
  const [bySchool, byProgram] = [tables.growth, tables["growth-programs"]].map((growth) =>
    rowsOf(growth).filter(({ year, percentile }) => year === ALL && isShown(percentile)),
  );
  const school: Column = ["School", (row) => row.school];
  const sections = [
    years.some(({ tested }) => isShown(tested)) && [
      heading("Year by year"),
      table("Results by year", years, [["Spring", (row) => row.year], ...resultColumns(report, years)]),
    ],
    statuses.length > 0 && [
      heading(`By disability status, ${when}`),
      table("Results by disability status", statuses, [status, ...resultColumns(report, statuses)]),
    ],
    schools.length > 2 && [
      heading(`By school, ${when}`),
      table("Results by school", schoolsThenTotal(schools), [school, ...resultColumns(report, schools)]),
      markup`<p class="quiet">Schools serve different students, and a small one's figures move a lot by chance, so these are not a ranking. “Under” and “over” are limits, given where a closer figure could point to a few students.</p>`,
    ],
    bySchool.length > 2 && [
      heading("Growth by school, all springs together"),
      table("Growth by school", schoolsThenTotal(bySchool), [school, ...growthColumns(report)]),
    ],
    byProgram.length > 1 && [
      heading("Growth by program, all springs together"),
      table("Growth by program", byProgram, [["Program", (row) => row.program], ...growthColumns(report)]),
      markup`<p class="quiet">Programs serve different students, so a gap does not show which works better.</p>`,
    ],
  ];
  return sections.some(Boolean) && sections;
}

function outlook(report: DistrictReport): Content {
  const { year, studentsPerTeacher, tables } = report;
  const exits = rowsOf(tables.exits).filter(({ latest_grade }) => latest_grade === ALL);
  const totals = rowsOf(tables.caseload).filter(({ grade }) => grade === ALL);
  const at = (rows: Row[], school: Cell, spring: Cell) =>
    rows.find((row) => row.school === school && row.year === spring);
  const springs = totals.filter(({ school, students }) => school === ALL && isShown(students));
  const schools = totals.filter((row) => row.year === year + 1 && row.school !== ALL);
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
    springs.length > 0 && [
      heading("The next three springs"),
      table("The outlook by year", springs, [
        ["Spring", (row) => row.year],
        ["English learners to be tested (range)", (row) => withRange(row, "students")],
        [
          "Today's students who exit, if they stay (range)",
          (row) => withRange(at(exits, ALL, row.year), "exits"),
        ],
        [`Teachers, at ${studentsPerTeacher} students each`, teachers],
      ]),
    ],
    schools.length > 1 && [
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
  const sheets = [firstPage(report), groups(report), outlook(report)]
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
