// The district report's figures. They are the shared tables, so its pages can show nothing that those do not.

import { listed } from "../../base/wording.ts";
import { wholeYears } from "../../cohort/coverage.ts";
import type { NamedTable } from "../../io/formats/write-csv.ts";
import { newStandardsOf } from "../../standards/ladders.ts";
import { blurCount } from "../planning/blur.ts";
import { type Caseload, projectCaseload } from "../planning/caseload.ts";
import { caseloadWarning } from "../planning/caseload-groups.ts";
import { type AboutFigure, type Answer, FIGURES, type FigureKey, figuresOf } from "../planning/figures.ts";
import { type AboutGrowth, FEWEST_FOR_ONE_SPRING } from "../planning/growth.ts";
import { mayShow, type Release } from "../planning/release.ts";
import { sharedAwaiting } from "../planning/shared-prose.ts";
import { markedIfSimulated, SUMMARIES, type Summary, summaryTable } from "../planning/summary-tables.ts";
import { ENTRY_GRADE, timeAnswer, timeToExit } from "../planning/time-to-exit.ts";
import { disabilityIn } from "./disability.ts";
import { pooledResults, resultsByYear, YEARS_AS_FORMER } from "./results-by-year.ts";

type Definition = [term: string, meaning: string];

export interface DistrictReport {
  name: string | null;
  year: number;
  simulated: boolean;
  longTermYears: number;
  studentsPerTeacher: number | null;
  /** What a reader must know before the figures. */
  warnings: string[];
  /** What each share in the results counts. */
  figures: Record<FigureKey, AboutFigure>;
  /** Null without a reference. */
  growth: AboutGrowth | null;
  /** How long exit takes. Null where too few students show it. */
  timeToExit: Answer | null;
  definitions: Definition[];
  tables: Record<Summary | "results" | "pooled", NamedTable>;
}

/** For files with years. */
export function districtReport(release: Release, name: string | null): DistrictReport {
  const { engine, observed, report, longTermYears, caseload: choices } = release;
  const caseload = projectCaseload(engine, observed, report, choices);
  const summaries = Object.fromEntries(SUMMARIES.map((kind) => [kind, summaryTable(release, kind)]));
  const input = {
    release,
    figures: figuresOf(observed, report, longTermYears),
    disability: disabilityIn(observed),
  };
  const figures = Object.fromEntries(FIGURES.map((key) => [key, input.figures[key].about]));
  const past = release.growth();
  const growth = "about" in past ? past.about : null;
  const awaiting = sharedAwaiting(release);
  const [, ...later] = observed.cohort.coverage.years;
  const newStandard = newStandardsOf(observed.cohort.standard).findLast((spring) => later.includes(spring));
  const warnings = [
    report.whatIf && `This is a what-if. It supposes another exit rule: ${report.whatIf}.`,
    newStandard &&
      `The test's levels were set afresh in ${newStandard}, so shares before and after it are not comparable. That year's progress is judged on the new levels.`,
    awaiting && `${awaiting} That spring's results are of the other students.`,
    growth?.caveat,
    report.noForecasts && "The files allow no forecasts, so the outlook uses past rates of exit.",
    caseload && caseloadWarning(caseload),
  ];
  return {
    name,
    year: report.lastYear ?? 0,
    simulated: report.simulated,
    longTermYears,
    studentsPerTeacher: choices.studentsPerTeacher ?? null,
    warnings: warnings.flatMap((warning) => warning || []),
    figures: figures as DistrictReport["figures"],
    growth,
    timeToExit: sharedTimeAnswer(release),
    definitions: [
      ...[...(growth ? [growth] : []), ...Object.values(figures)].map(
        ({ name: term, definition }): Definition => [term, definition],
      ),
      ...defineGroups(release, input.disability !== null),
      ...(caseload ? [defineOutlook(release, caseload)] : []),
      [
        "Privacy",
        `counts are given in bands of five, or as “about” when large, and shares are worked out from the bands. Groups of under ${release.smallest} students are merged, or shown as *. So parts may not add up to their total. A dash means that the files cannot say.`,
      ],
    ],
    tables: {
      results: markedIfSimulated(release, resultsByYear(input)),
      ...(summaries as Record<Summary, NamedTable>),
      pooled: markedIfSimulated(release, pooledResults(input)),
    },
  };
}

function sharedTimeAnswer(release: Release): Answer | null {
  const timeOf = (kept: Release["kept"]) =>
    timeToExit({ ...release, kept }, { school: null, by: ENTRY_GRADE });
  const shown = timeOf(release.kept);
  const whole = release.kept ? timeOf(null) : shown;
  const [everyone, kindergarten] = (["everyone", "kindergarten"] as const).map((group) =>
    mayShow(release, shown?.[group]?.students ?? 0, whole?.[group]?.students ?? 0)
      ? shown?.[group]
      : undefined,
  );
  // One year of follow-up says nothing of how long exit takes.
  const saysMuch = everyone && (everyone.exited.length > 1 || everyone.median.estimate !== null);
  return shown && saysMuch ? timeAnswer(shown.from, everyone, kindergarten) : null;
}

function defineGroups({ observed: { cohort } }: Release, hasDisability: boolean): Definition[] {
  return [
    [
      "Former English learners",
      `those who exited in the ${YEARS_AS_FORMER} springs before, by their school at the time. Some may have moved away, and exits before ${wholeYears(cohort.coverage)[0]} are not in the files.`,
    ],
    [
      "Disability",
      hasDisability
        ? "the latest entry in the district's records. A student with none is counted as having no disability."
        : "the files do not give it for both current and former English learners.",
    ],
  ];
}

function defineOutlook({ caseload: choices, smallest, report }: Release, caseload: Caseload): Definition {
  const { learnedFrom, leavingPercent, arrivals, springs, followsRoster } = caseload;
  const learned =
    learnedFrom.length > 0 ? `as in ${listed(learnedFrom.map(String))}` : "for lack of a year before";
  // In a small district, a share to the nearest percent would count the students.
  const share =
    springs[0].before < FEWEST_FOR_ONE_SPRING
      ? ""
      : `${leavingPercent < 5 ? "under 5" : `about ${Math.round(leavingPercent)}`}%, `;
  const leaving =
    choices.leavingPercent === undefined
      ? share + learned
      : `${choices.leavingPercent}%, as set by the district`;
  const arriving =
    choices.arrivals === undefined
      ? `${blurCount(arrivals, smallest)}, ${learned}`
      : `${choices.arrivals}, as set by the district`;
  const sentences = [
    `today's students, less expected exits, graduates and those who leave (${leaving}), plus arrivals each year (${arriving}).`,
    followsRoster && "The first year follows the district's roster.",
    "A range is meant to hold 8 times in 10.",
    report.basis,
  ];
  return ["Outlook", sentences.filter(Boolean).join(" ")];
}

/** The workbook's sheets. */
export function reportSheets({ name, year, warnings, definitions, tables }: DistrictReport): NamedTable[] {
  const about = [
    ["Report", `English learners${name ? ` in ${name}` : ""}, spring ${year}`],
    ...warnings.map((warning) => ["Note", warning]),
    ...definitions,
  ];
  const filled = Object.values(tables).filter(({ rows }) => rows.length > 0);
  return [...filled, { name: "About", header: ["term", "meaning"], rows: about }];
}
