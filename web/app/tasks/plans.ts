// Planning tables, and the district report.

import { caseloadWarning } from "../../analysis/planning/caseload-groups.ts";
import { leftOutOfPlan, leftOutSentence } from "../../analysis/planning/left-out.ts";
import { sharedFilterName } from "../../analysis/planning/shared-prose.ts";
import { SUMMARIES, sharedNotes } from "../../analysis/planning/summary-tables.ts";
import { type DistrictReport, districtReport, reportSheets } from "../../analysis/report/district-report.ts";
import { reportHtml } from "../../analysis/report/pages.ts";
import { InputError } from "../../base/problem.ts";
import { TooLittleData } from "../../base/too-little-data.ts";
import { lastYearOf } from "../../cohort/students.ts";
import { type Cell, csvPieces, type NamedTable } from "../../io/formats/write-csv.ts";
import { workbookPieces } from "../../io/formats/write-workbook.ts";
import { analyse } from "../analyse.ts";
import type { Analysis, HoldingHost } from "../analysis.ts";
import { asObjects } from "../lazy-lists.ts";
import { loadCohort } from "../load-cohort.ts";
import { caseloadOf, type ReleaseSettings, releaseOf } from "../release.ts";
import { type CohortWithCuts, type Context, checkChoice, type Output, type Settings } from "../request.ts";
import { keptByColumns, listedEntries } from "../selection.ts";
import { markedIfWhatIf, planningTables, workbookSheets } from "../tables.ts";
import { addTargets, targetFileNotes } from "../targets.ts";
import { modelCohort, requireModel } from "./forecasts.ts";

export const PLAN_TABLES = [...SUMMARIES, "staffing", "students"] as const;

type Rows = Iterable<Record<string, Cell>>;

export interface PlanOutput extends Output<{ rows: Rows; notes: string[] }> {
  table: NamedTable;
  /** The .xlsx file, in pieces. */
  workbook(): Iterable<string | Uint8Array>;
}

function requireYears({ cohort }: Pick<CohortWithCuts, "cohort">, what: string): void {
  if (lastYearOf(cohort) !== null) return;
  throw new TooLittleData(
    `${what} needs the year of each test. Add a year column, or say which year each file is for.`,
  );
}

/** A default rule may not be the state's, so nothing that is printed here goes by one. */
function withChosenTargets(
  analysed: Analysis,
  { givenTargets }: CohortWithCuts,
  { settings, host }: Context,
): Analysis {
  host.onNotes?.(targetFileNotes(settings, givenTargets));
  const analysis = { ...analysed, givenTargets };
  if (settings.target !== undefined || givenTargets) addTargets(analysis, settings);
  return analysis;
}

async function analyseForPlan(context: Context, needsYears: boolean): Promise<Analysis> {
  const loaded = await loadCohort(context);
  if (needsYears) requireYears(loaded, "The caseload");
  const model = await requireModel(context, loaded);
  return withChosenTargets(analyse(context.engine, model, context.host.progress), loaded, context);
}

export async function plan(
  context: Context & { host: HoldingHost },
  { table: kind = "exits" }: { table?: (typeof PLAN_TABLES)[number] },
): Promise<PlanOutput> {
  const { settings, host } = context;
  checkChoice("The table", kind, PLAN_TABLES);
  if (settings.list !== undefined && kind !== "students") {
    throw new InputError({
      message: "A summary cannot be of one list, since being on a list is itself a result.",
      fix: "Ask for the table of students, or choose students by a column.",
    });
  }
  const isCaseload = kind.startsWith("caseload") || kind === "staffing";
  const analysed = host.analysis ?? (await analyseForPlan(context, isCaseload));
  const { report, observed, model } = analysed;
  const release = releaseOf(analysed, settings);
  const growth = kind.startsWith("growth") && release.growth();
  if (growth && "reason" in growth) throw new TooLittleData(growth.reason);
  const leftOut = kind === "exits" && leftOutSentence(leftOutOfPlan(report));
  // Told, and not kept with the summary: it can be the size of a small group.
  if (leftOut) host.onNotes?.([leftOut]);
  const caseload = isCaseload && caseloadOf(analysed, settings.caseload ?? {});
  const warnings = [caseload && caseloadWarning(caseload)].flatMap((warning) => warning || []);
  const students =
    kind === "students"
      ? listedEntries(observed.cohort, report, settings)
      : keptByColumns(observed.cohort, settings);
  const [table] = planningTables(analysed, { ...settings, table: kind, students });
  // A summary is for sharing, and the other notes can quote a student's id or score, or count a few students.
  const isForStaff = kind === "students" || kind === "staffing";
  const notes = [...(isForStaff ? report.notes : sharedNotes(release, [kind])), ...warnings];
  host.onNotes?.([...new Set([...report.notes, ...notes])].filter((note) => !model?.notes.includes(note)));
  return {
    table,
    data: { rows: asObjects(table), notes },
    csv: () => csvPieces(table.header, table.rows),
    workbook: () => workbookPieces(workbookSheets(analysed, { ...settings, table: kind, students })),
  };
}

export type ReportTable = keyof DistrictReport["tables"];

export interface ReportOutput
  extends Output<{ tables: Record<ReportTable, Rows> } & Omit<DistrictReport, "tables">, ReportTable> {
  report: DistrictReport;
  /** The printable pages, as one file. */
  html(): string;
  workbook(): Iterable<string | Uint8Array>;
}

export function reportOutput(
  analysis: Analysis,
  settings: ReleaseSettings & Pick<Settings, "where">,
): ReportOutput {
  requireYears(analysis.observed, "The district report");
  const release = releaseOf(analysis, settings, keptByColumns(analysis.observed.cohort, settings));
  const names = [settings.districtName?.trim(), sharedFilterName(release, settings.where)];
  const report = districtReport(release, names.filter(Boolean).join(", ") || null);
  for (const kind of Object.keys(report.tables) as ReportTable[]) {
    const table = markedIfWhatIf(analysis, report.tables[kind]);
    // As an array, which can be posted from a worker.
    report.tables[kind] = { ...table, rows: [...table.rows] };
  }
  const tables = Object.entries(report.tables).map(([kind, table]) => [kind, asObjects(table)]);
  return {
    report,
    data: { ...report, tables: Object.fromEntries(tables) },
    csv: (kind = "results") => csvPieces(report.tables[kind].header, report.tables[kind].rows),
    html: () => reportHtml(report),
    workbook: () => workbookPieces(reportSheets(report)),
  };
}

/** Past results need no forecasts, so too little data for those is no obstacle. */
async function analyseForReport(context: Context): Promise<Analysis> {
  const loaded = await loadCohort(context);
  requireYears(loaded, "The district report");
  const model = await modelCohort(context, loaded);
  return withChosenTargets(analyse(context.engine, model, context.host.progress), loaded, context);
}

export async function report(context: Context & { host: HoldingHost }): Promise<ReportOutput> {
  const { settings, host } = context;
  const analysed = host.analysis ?? (await analyseForReport(context));
  const output = reportOutput(analysed, settings);
  const { noForecasts } = analysed.report;
  host.onNotes?.([...(noForecasts ? [noForecasts] : []), ...output.report.warnings]);
  return output;
}
