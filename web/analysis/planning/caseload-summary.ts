// Coming years' caseload, to share.

import { indices } from "../../base/arrays.ts";
import { CASELOAD_LEVELS } from "../../engine/generated/constants.ts";
import type { CaseloadSpring } from "../../engine/values.ts";
import type { Cell, NamedTable } from "../../io/formats/write-csv.ts";
import { HIDDEN, middleOfBand } from "./blur.ts";
import { projectCaseload } from "./caseload.ts";
import { type CaseloadGroup, type CaseloadSide, caseloadGroupsIn, staffFor } from "./caseload-groups.ts";
import {
  ALL,
  levelLabel,
  mergeSpans,
  planGroups,
  poolSchools,
  type SchoolGroup,
  type Sizes,
  type Span,
} from "./merge-groups.ts";
import { mayShow, type Release, wholeAndKept } from "./release.ts";

const FIGURES = ["students", "students_low", "students_high", "staff"];
/** Less than this is the trace of a stray student, and no reason for a row. */
const HALF_A_STUDENT = 0.5;

type Row = SchoolGroup & { label: Cell; span?: Span };

/** Today's students are scaled to the middle of their band, or known rates would give their number away. */
function blurCaseload({ heading, continuing, students }: CaseloadGroup, release: Release): Cell[] {
  const shift = heading < HALF_A_STUDENT ? 0 : continuing * (middleOfBand(heading) / heading - 1);
  const shown = Math.max(release.smallest, Math.round(students.estimate + shift));
  return [
    shown,
    Math.max(0, shown - Math.ceil(students.estimate - students.low)),
    shown + Math.ceil(students.high - students.estimate),
    staffFor(shown, release.caseload.studentsPerTeacher),
  ];
}

function sizesIn({ byGrade: { continuing, arrived } }: CaseloadSpring): Sizes {
  const sizes = Float64Array.from(continuing.values, (students, cell) => students + arrived.values[cell]);
  return { sizes, taught: sizes.map((students) => (students < HALF_A_STUDENT ? 0 : students)) };
}

function caseloadRows(
  release: Release,
  side: CaseloadSide,
  rowsIn: (spring: CaseloadSpring) => Row[],
): Cell[][] {
  const { engine, observed, report, caseload } = release;
  const [whole, kept] = wholeAndKept(release, (keeps) =>
    projectCaseload(engine, observed, report, caseload, keeps),
  );
  if (!whole || !kept || (side === "byLevel" && !whole.hasLevels)) return [];
  const hidden = [HIDDEN, HIDDEN, HIDDEN, caseload.studentsPerTeacher ? HIDDEN : null];
  return whole.springs.flatMap((spring, ahead) => {
    const [wholeOf, keptOf] = [spring, kept.springs[ahead]].map((one) => caseloadGroupsIn(one, side));
    return rowsIn(spring).flatMap(({ school, slots, label, span }) => {
      const group = keptOf(slots, span);
      const isShown = mayShow(release, group.students.estimate, wholeOf(slots, span).students.estimate);
      if (!isShown && label !== ALL) return [];
      return [[school, label, spring.year, ...(isShown ? blurCaseload(group, release) : hidden)]];
    });
  });
}

export function caseloadSummary(release: Release): NamedTable {
  const rows = caseloadRows(release, "byGrade", (spring) =>
    planGroups(release.report.students, sizesIn(spring), release.smallest).map(
      ({ grade, grades, ...school }) => ({
        ...school,
        label: grade,
        span: grades,
      }),
    ),
  );
  return { name: "Caseload", header: ["school", "grade", "year", ...FIGURES], rows };
}

export function caseloadLevelsSummary(release: Release): NamedTable {
  const { report, smallest } = release;
  const rows = caseloadRows(release, "byLevel", (spring) => {
    const groupOf = caseloadGroupsIn(spring, "byLevel");
    const everyone = poolSchools(report.students, sizesIn(spring), smallest);
    const sizeOf = (slots: number[], span: Span): number => groupOf(slots, span).students.estimate;
    const levels = indices(CASELOAD_LEVELS)
      .map((level): Span => [level, level])
      .filter((span) => sizeOf(everyone[everyone.length - 1].slots, span) > 0);
    return everyone.flatMap((school): Row[] => {
      const spans = mergeSpans(levels, (span) => sizeOf(school.slots, span) >= smallest);
      const parts = spans.map((span) => ({ ...school, label: levelLabel(span, "New"), span }));
      return [...(parts.length > 1 ? parts : []), { ...school, label: ALL }];
    });
  });
  return { name: "Caseload by level", header: ["school", "level", "year", ...FIGURES], rows };
}
