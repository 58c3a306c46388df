import { Fragment, type VNode } from "preact";
import type { ForecastYear } from "../../../analysis/forecast/results.ts";
import type { AboutTest, StudentDetail } from "../../../analysis/students/results.ts";
import { DOMAINS } from "../../../cohort/cohort.ts";
import type { Range } from "../../../engine/values.ts";
import { Card } from "../../parts/card.tsx";
import { type Column, DataTable } from "../../parts/data-table.tsx";
import { Disclosure } from "../../parts/disclosure.tsx";
import { chance, chanceRange } from "../../wording/chances.ts";
import { shownLevel } from "../../wording/levels.ts";
import { NONE, score, span } from "../../wording/numbers.ts";
import { type ScaleWording, scoreTitle } from "../../wording/scale.ts";
import { shortSpringName } from "../../wording/students.ts";
import { type Track, trackOf } from "./trajectory-chart.tsx";

const CHANCE_COLUMNS: Column<ForecastYear>[] = [
  { heading: "Spring", cell: shortSpringName },
  { heading: "Exit by then", cell: ({ exitBy }) => chance(exitBy.estimate) },
  { heading: "Range", cell: ({ exitBy }) => chanceRange(exitBy) },
  { heading: "Exit in that grade", cell: ({ exitIn }) => chance(exitIn) },
  { heading: "In that grade, if not before", cell: ({ hazard }) => chance(hazard) },
];

function scoreColumns(
  test: AboutTest,
  points: Track,
  name: string,
  scale: ScaleWording,
): (Column<Track[number]> | false)[] {
  const estimate = (range: Range | null): string => (range ? scale.estimated(range.estimate) : NONE);
  const domain = DOMAINS.find((one) => one === name);
  const hasCurves = points.some((point) => point.fitted);
  return [
    { heading: "Spring", cell: shortSpringName },
    domain !== undefined && {
      heading: "Score",
      cell: ({ profile }) => score(profile?.domains[domain].score ?? null),
    },
    domain !== undefined && {
      heading: "Level",
      cell: ({ profile }) => score(profile?.domains[domain].level ?? null),
    },
    { heading: scale.column, cell: (point) => (point.future ? "To come" : score(point.score)) },
    name === "score" &&
      test.hasLevels && {
        heading: "Level",
        cell: ({ level }) => (level === null ? NONE : shownLevel(test, "score", level)),
      },
    !domain &&
      points.some(({ cut }) => cut !== null) && { heading: scale.cut, cell: ({ cut }) => score(cut) },
    hasCurves && { heading: "Student's path", cell: ({ fitted }) => estimate(fitted) },
    points.some((point) => point.future) && {
      heading: "Likely range",
      cell: ({ future, fitted }) => (future && fitted ? span(fitted, scale.estimated) : NONE),
    },
    hasCurves && { heading: "Average student", cell: ({ average }) => estimate(average) },
  ];
}

export function StudentTables({
  test,
  detail,
  scoreNames,
  scale,
}: {
  test: AboutTest;
  detail: StudentDetail;
  scoreNames: string[];
  scale: ScaleWording;
}): VNode {
  const years = detail.summary.forecast?.years ?? [];
  const scoreTables = scoreNames.map((name, index) => {
    const track = trackOf(detail.points, index);
    return (
      <Fragment key={name}>
        {scoreNames.length > 1 && <h3>{scoreTitle(name)}</h3>}
        <DataTable
          caption={`${scoreTitle(name)} by spring`}
          columns={scoreColumns(test, track, name, scale)}
          rows={track}
        />
      </Fragment>
    );
  });
  return (
    <Card title="The numbers">
      {years.length > 0 && (
        <>
          <DataTable caption="Chance of exit by spring" columns={CHANCE_COLUMNS} rows={years} />
          <p class="quiet">
            Chances are rounded to the nearest 5, so they may not add up. They assume that the student stays
            enrolled. A range is meant to hold 8 times in 10.
          </p>
        </>
      )}
      {scoreNames.length === DOMAINS.length ? (
        <Disclosure label="Each domain's scores as a table">{scoreTables}</Disclosure>
      ) : (
        scoreTables
      )}
    </Card>
  );
}
