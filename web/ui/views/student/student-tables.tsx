import type { VNode } from "preact";
import type { ForecastYear, Range, StudentDetail, TrajectoryPoint } from "../../../analysis/results.ts";
import { Card } from "../../parts/card.tsx";
import { type Column, DataTable } from "../../parts/data-table.tsx";
import { Levels } from "../../parts/levels.tsx";
import { chance, chanceRange } from "../../wording/chances.ts";
import { NONE, score, span } from "../../wording/numbers.ts";
import type { ScaleWording } from "../../wording/scale.ts";
import { shortSpringName } from "../../wording/students.ts";

const CHANCE_COLUMNS: Column<ForecastYear>[] = [
  { heading: "Spring", cell: shortSpringName },
  { heading: "Exit by then", cell: ({ exitBy }) => chance(exitBy.estimate) },
  { heading: "Range", cell: ({ exitBy }) => chanceRange(exitBy) },
  { heading: "Exit in that grade", cell: ({ exitIn }) => chance(exitIn) },
  { heading: "In that grade, if not before", cell: ({ hazard }) => chance(hazard) },
];

function scoreColumns(points: TrajectoryPoint[], scale: ScaleWording): (Column<TrajectoryPoint> | false)[] {
  const estimate = (range: Range | null): string => (range ? scale.estimated(range.estimate) : NONE);
  const hasProfiles = points.some((point) => point.profile);
  const hasCurves = points.some((point) => point.fitted);
  return [
    { heading: "Spring", cell: shortSpringName },
    hasProfiles && {
      heading: "Levels",
      words: true,
      cell: ({ profile }) => (profile ? <Levels profile={profile} /> : NONE),
    },
    { heading: scale.column, cell: (point) => (point.future ? "To come" : score(point.score)) },
    !hasProfiles &&
      points.some(({ cut }) => cut !== null) && { heading: scale.cut, cell: ({ cut }) => score(cut) },
    hasCurves && { heading: "Student's path", cell: ({ fitted }) => estimate(fitted) },
    points.some((point) => point.future) && {
      heading: "Likely range",
      cell: ({ future, fitted }) => (future && fitted ? span(fitted, scale.estimated) : NONE),
    },
    hasCurves && { heading: "Average student", cell: ({ average }) => estimate(average) },
  ];
}

export function StudentTables({ detail, scale }: { detail: StudentDetail; scale: ScaleWording }): VNode {
  const years = detail.summary.forecast?.years ?? [];
  return (
    <Card title="The numbers">
      <DataTable
        caption="Scores by spring"
        columns={scoreColumns(detail.points, scale)}
        rows={detail.points}
      />
      {years.length > 0 && (
        <>
          <DataTable caption="Chance of exit by spring" columns={CHANCE_COLUMNS} rows={years} />
          <p class="quiet">
            Chances are rounded to the nearest 5, so they may not add up. They assume that the student stays
            enrolled. A range is meant to hold 8 times in 10.
          </p>
        </>
      )}
    </Card>
  );
}
