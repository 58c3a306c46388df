import type { VNode } from "preact";
import { TYPICAL_PERCENTILE } from "../../../analysis/planning/growth.ts";
import type { PastGroup, PastQuestion, PastResults } from "../../../analysis/planning/past-results.ts";
import { GRADE, SCHOOL } from "../../../analysis/students/where.ts";
import { SMALLEST_GROUP } from "../../../base/privacy.ts";
import { capitalised } from "../../../base/wording.ts";
import type { Range } from "../../../engine/values.ts";
import type { Column } from "../../parts/data-table.tsx";
import { SchoolTable } from "../../parts/school-table.tsx";
import { type Choice, Select } from "../../parts/select.tsx";
import { shownGroup } from "../../wording/names.ts";
import { count, NONE, percent, span } from "../../wording/numbers.ts";
import { ROWS_PER_PAGE } from "./question.tsx";

export const SPRING = "Spring";

type Asked = Pick<PastQuestion, "by" | "year">;

/** On a line from 0 to 100, so that the ranges of all rows can be seen to overlap. */
function Percentile({ range }: { range: Range | undefined }): VNode {
  if (!range) return <>{NONE}</>;
  return (
    <span class="percentile">
      {range.estimate} <span class="quiet">({span(range, count)})</span>
      <svg width={100} height={14} aria-hidden="true">
        <path class="grid" d="M0,7H100" />
        <rect class="bar" x={range.low} y={4} width={Math.max(1, range.high - range.low)} height={6} />
        <path class="today" d={`M${TYPICAL_PERCENTILE},0V14`} />
        <circle class="estimated" cx={range.estimate} cy={7} r={4} />
      </svg>
    </span>
  );
}

interface PastTableProps {
  past: PastResults;
  ways: string[];
  question: Asked;
  onChange(question: Asked): void;
}

export function PastTable({ past, ways, question, onChange }: PastTableProps): VNode {
  const { by, year } = question;
  const growth = "reason" in past.growth ? null : past.growth;
  const rows = by === SPRING ? past.years : past.groups;
  const shares = (["made_progress", "proficient"] as const).filter(
    // Beside growth, those who met the exit rule say the same.
    (key) => rows.some((row) => row.shares[key].of > 0) && !(growth && key === "proficient"),
  );
  const isOwnColumn = ![SCHOOL, GRADE, SPRING].includes(by);
  const columns: (Column<PastGroup> | false)[] = [
    { heading: by, cell: ({ name, students }) => (isOwnColumn ? shownGroup(name, students) : name) },
    { heading: "Tests", cell: ({ tested }) => count(tested) },
    growth !== null && { heading: growth.name, cell: (row) => <Percentile range={row.growth?.percentile} /> },
    growth !== null && {
      heading: "Met the exit rule",
      cell: ({ growth: own }) =>
        own ? (
          <>
            {count(own.exits)} <span class="quiet id">{span(own.expected, count)} expected</span>
          </>
        ) : (
          NONE
        ),
    },
    ...shares.map(
      (key): Column<PastGroup> => ({
        heading: past.figures[key].name,
        cell: (row) => percent(row.shares[key].count / row.shares[key].of),
      }),
    ),
  ];
  return (
    <>
      <div class="toolbar">
        <Select
          label="Show results by"
          value={by}
          choices={ways.map((way): Choice => [way, way])}
          onChange={(way) => onChange({ by: way, year })}
        />
        {by !== SPRING && past.years.length > 1 && (
          <Select
            label="In spring"
            value={String(year ?? "")}
            choices={[...past.years.map(({ name }): Choice => [name, name]).reverse(), ["", "All together"]]}
            onChange={(spring) => onChange({ by, year: spring ? Number(spring) : null })}
          />
        )}
      </div>
      <SchoolTable
        key={by}
        caption={`Past results by ${by}`}
        rows={rows}
        perPage={ROWS_PER_PAGE}
        columns={columns}
      />
      <p class="quiet">
        Groups serve different students, so this is no ranking.
        {growth &&
          ` Growth and exits count those who were tested the spring before too. Where ranges overlap, a gap may be chance. Under ${SMALLEST_GROUP} students, a percentile is too unsure to show.`}
      </p>
      {[...(growth ? [growth] : []), ...shares.map((key) => past.figures[key])].map(
        ({ name, definition }) => (
          <p key={name} class="quiet">
            <strong>{name}.</strong> {capitalised(definition)}
          </p>
        ),
      )}
    </>
  );
}
