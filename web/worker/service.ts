import { analyseCohort } from "../analysis/analyse.ts";
import { withComposite } from "../analysis/compare-rules.ts";
import { compareModels } from "../analysis/evidence/compare.ts";
import { gatherEvidence } from "../analysis/evidence/gather.ts";
import { readGroupings } from "../analysis/evidence/groupings.ts";
import { compareGroups } from "../analysis/evidence/groups.ts";
import type { Comparison, Evidence, GroupComparison, Unavailable } from "../analysis/evidence/results.ts";
import { aboutModel } from "../analysis/model/about.ts";
import { readModel } from "../analysis/model/read-model.ts";
import { analyseTyped, type TypedResult, type TypedStudent } from "../analysis/model/typed-student.ts";
import { analyseUsing } from "../analysis/model/use-model.ts";
import { observe } from "../analysis/observe.ts";
import type { Progress } from "../analysis/options.ts";
import { rosterTable } from "../analysis/planning/roster-table.ts";
import { SUMMARIES, type Summary, summaryTable } from "../analysis/planning/summary-tables.ts";
import type { AboutModel, Analysis, Report, RuleComparison, StudentDetail } from "../analysis/results.ts";
import { TooLittleData } from "../analysis/too-little-data.ts";
import { loadEngine } from "../engine/engine.ts";
import type { Composite } from "../io/cuts.ts";
import { accountCsv, classificationsCsv, cutsCsv, forecastsCsv, particularsIn } from "../io/exports.ts";
import type { InputFile } from "../io/input-file.ts";
import { describeProblem, InputError } from "../io/problem.ts";
import { mappingCsv, mappingInUse } from "../io/saved-mapping.ts";
import { writeCsv } from "../io/write-csv.ts";
import { writeWorkbook } from "../io/write-workbook.ts";
import { withHelpers } from "./helpers.ts";
import { attempt, type Check, type Inputs, type Outcome, type TableFormat } from "./messages.ts";
import { type Opened, openFiles } from "./open-files.ts";
import { checkInputs, readFiles, readInputs } from "./read-inputs.ts";
import {
  type PlannedReliability,
  plannedReliabilities,
  runTestScoring,
  type ScoringRequest,
  type ScoringResults,
} from "./test-scoring.ts";

/** What the page can ask of one worker. It holds at most one analysis, and ends with it. */
export class Service {
  readonly #progress: Progress;
  #analysis: Analysis | null = null;

  constructor(progress: Progress) {
    this.#progress = progress;
  }

  open(files: InputFile[]): Promise<Opened> {
    return openFiles(files);
  }

  check(inputs: Inputs): Check {
    return checkInputs(inputs);
  }

  accountCsv(inputs: Inputs): string {
    return accountCsv(readFiles(inputs).account);
  }

  mappingCsv(inputs: Inputs): string {
    return mappingCsv(mappingInUse(readFiles(inputs).account, inputs.columns));
  }

  /** Null where no cuts are in use. */
  cutsCsv(inputs: Inputs): string | null {
    const cuts = checkInputs(inputs).reading?.cuts;
    return cuts ? cutsCsv(cuts) : null;
  }

  /** Keeps the analysis, for `student` and the exports. */
  async analyse(inputs: Inputs): Promise<Outcome<Report>> {
    const engine = await loadEngine();
    return attempt(() => {
      const { cohort, cuts, notes, saved } = readInputs(inputs);
      this.#analysis = saved
        ? analyseUsing(engine, saved, cohort, { progress: this.#progress })
        : analyseCohort(
            engine,
            cohort,
            withComposite(cohort, cuts, inputs.composite),
            inputs.model,
            this.#progress,
          );
      this.#analysis.report.notes.unshift(...notes);
      return this.#analysis.report;
    });
  }

  /** Like the three that follow, it starts from the files, so that another worker can answer for students meanwhile. */
  async refine(inputs: Inputs): Promise<Report> {
    await this.analyse(inputs);
    const { engine, notes } = await observeInputs(inputs);
    this.#analysis = await withHelpers(engine, (pool) => this.#analysed().refined(pool, this.#progress));
    this.#analysis.report.notes.unshift(...notes);
    return this.#analysis.report;
  }

  async evidence(inputs: Inputs): Promise<Evidence> {
    const { engine, observed, source } = await observeInputs(inputs);
    const groupings = readGroupings(engine, observed.cohort, source);
    return withHelpers(engine, (pool) =>
      gatherEvidence(engine, observed, inputs.model, { pool, groupings, progress: this.#progress }),
    );
  }

  async compareModels(inputs: Inputs): Promise<Comparison | Unavailable> {
    const { engine, observed } = await observeInputs(inputs);
    return withHelpers(engine, (pool) =>
      compareModels(engine, observed, inputs.model, pool, this.#progress),
    ).catch(asReason);
  }

  async compareGroups(inputs: Inputs, column: string): Promise<GroupComparison | Unavailable> {
    const { engine, observed, source } = await observeInputs(inputs);
    return withHelpers(engine, (pool) =>
      compareGroups(engine, observed, inputs.model, { source, column, pool, progress: this.#progress }),
    ).catch(asReason);
  }

  /** Returns once every earlier call has. */
  settle(): void {}

  drawsCsv(): string | null {
    return this.#analysed().drawsCsv();
  }

  student(index: number): StudentDetail {
    return this.#analysed().student(index);
  }

  compareRules(composite: Composite): Outcome<RuleComparison> {
    return attempt(() => this.#analysed().compareRules(composite));
  }

  forecastsCsv(): string {
    return forecastsCsv(
      this.#analysed().report.students.flatMap(({ forecast }) => forecast ?? []),
      particularsIn(this.#analysed().report),
    );
  }

  /** Each student's latest test. */
  levelsCsv(): string {
    const { students } = this.#analysed().report;
    return classificationsCsv(
      students.flatMap(({ id, grade, year, profile }) =>
        profile ? [{ student: id, grade, year, profile }] : [],
      ),
      particularsIn(this.#analysed().report),
    );
  }

  async testScoring(request: ScoringRequest): Promise<Outcome<ScoringResults>> {
    return runTestScoring(await loadEngine(), request, this.#progress);
  }

  async plannedReliabilities(): Promise<PlannedReliability[]> {
    return plannedReliabilities(await loadEngine());
  }

  roster(students: number[], longTermYears: number, format: TableFormat): string | Uint8Array {
    const table = rosterTable(this.#analysed().report, students, longTermYears);
    return format === "csv" ? writeCsv(table.header, table.rows) : writeWorkbook([table]);
  }

  summaryCsv(kind: Summary, smallestGroup: number): string {
    const { header, rows } = summaryTable(this.#analysed().report, kind, smallestGroup);
    return writeCsv(header, rows);
  }

  summaryWorkbook(smallestGroup: number): Uint8Array {
    return writeWorkbook(SUMMARIES.map((kind) => summaryTable(this.#analysed().report, kind, smallestGroup)));
  }

  openModel(file: InputFile): Outcome<AboutModel> {
    return attempt(() => aboutModel(readModel(file)));
  }

  modelText(timeColumn?: string): Outcome<string> {
    return attempt(() => {
      const text = this.#analysed().saveModel(timeColumn);
      if (text === null) throw new Error("This analysis has no model.");
      return text;
    });
  }

  /** The fitted model, as if it had been saved and loaded. Null if it cannot be saved. */
  ownModel(timeColumn?: string): { file: InputFile; about: AboutModel } | null {
    const outcome = this.modelText(timeColumn);
    if ("problems" in outcome) return null;
    const file = { name: "The fitted model", bytes: new TextEncoder().encode(outcome.value) };
    return { file, about: aboutModel(readModel(file)) };
  }

  async typedStudent(typed: TypedStudent, model?: InputFile): Promise<Outcome<TypedResult>> {
    const engine = await loadEngine();
    return attempt(() => analyseTyped(engine, typed, model ? readModel(model) : null));
  }

  #analysed(): Analysis {
    if (!this.#analysis) throw new Error("This worker has analysed no cohort.");
    return this.#analysis;
  }
}

async function observeInputs(inputs: Inputs) {
  const engine = await loadEngine();
  const { cohort, cuts, notes, source } = readInputs(inputs);
  return {
    engine,
    observed: observe(engine, cohort, withComposite(cohort, cuts, inputs.composite)),
    notes,
    source,
  };
}

function asReason(error: unknown): Unavailable {
  if (error instanceof TooLittleData) return { reason: error.message };
  if (error instanceof InputError) return { reason: describeProblem(error.problems[0]) };
  throw error;
}
