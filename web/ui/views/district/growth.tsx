import type { VNode } from "preact";
import { QUESTIONS } from "../../../analysis/planning/figures.ts";
import {
  type AboutGrowth,
  FEWEST_FOR_ONE_SPRING,
  growthAnswer,
  TYPICAL_PERCENTILE,
} from "../../../analysis/planning/growth.ts";
import type { PastGroup, PastResults } from "../../../analysis/planning/past-results.ts";
import { GRADE, SCHOOL } from "../../../analysis/students/where.ts";
import { SMALLEST_GROUP } from "../../../base/privacy.ts";
import { type Axis, shareAxis, stepAxis } from "../../charts/axis.ts";
import { Columns, Dots, Line, Values, Whiskers } from "../../charts/marks.tsx";
import { Plot } from "../../charts/plot.tsx";
import { Card } from "../../parts/card.tsx";
import { Disclosure } from "../../parts/disclosure.tsx";
import { kept } from "../../state/kept.ts";
import { useAnswer } from "../../state/planning.ts";
import { shownMessage } from "../../wording/messages.ts";
import { count, percent, span } from "../../wording/numbers.ts";
import { targetRuleSentence } from "../../wording/targets.ts";
import { LevelChanges } from "./level-changes.tsx";
import { PastTable, SPRING } from "./past-table.tsx";
import { Answer, Answered, CHART_HEIGHT, type Scope, WordedAnswer } from "./question.tsx";

const YEARS_SHOWN = 6;

const springAxis = (years: PastGroup[]): Axis =>
  stepAxis(
    "Spring",
    years.map(({ name }, at) => ({ value: at, label: name })),
  );

const progressOf = ({ shares: { made_progress: share } }: PastGroup): number => share.count / share.of;

/** About the typical value, and never so narrow that a small gap would look large. */
function percentileAxis(title: string, ends: number[]): Axis {
  const reach = Math.max(...ends.map((end) => Math.abs(end - TYPICAL_PERCENTILE))) > 25 ? 50 : 25;
  const values = [-reach, 0, reach].map((gap) => TYPICAL_PERCENTILE + gap);
  return {
    title,
    domain: [values[0], values[2]],
    ticks: values.map((value) => ({ value, label: String(value) })),
  };
}

function BesideReference({ past, about }: { past: PastResults; about: AboutGrowth }): VNode | null {
  const years = past.years.filter((year) => year.grown > 0);
  const isPooled = years.length > 1 && years[years.length - 1].grown < FEWEST_FOR_ONE_SPRING;
  const growth = (isPooled ? past.everyYear : years.at(-1))?.growth;
  if (!growth) return <p>A growth percentile needs {SMALLEST_GROUP} students with two tests in a row.</p>;
  const when = isPooled
    ? `springs ${years[0].name} to ${years.at(-1)?.name}`
    : `spring ${years.at(-1)?.name}`;
  const drawn = years.filter((year) => year.growth).slice(-YEARS_SHOWN);
  const ranges = drawn.flatMap((year) => year.growth?.percentile ?? []);
  const medians = ranges.map(({ estimate }, at): [number, number] => [at, estimate]);
  return (
    <>
      <WordedAnswer parts={growthAnswer(when, growth.percentile)} />
      {drawn.length > 0 && (
        <Plot
          summary={`${about.name}, with its range. ${drawn.map(({ name }, at) => `${name}: ${ranges[at].estimate}, from ${span(ranges[at], count)}`).join("; ")}.`}
          height={CHART_HEIGHT}
          x={springAxis(drawn)}
          y={percentileAxis(
            `${about.name}, with its range`,
            ranges.flatMap(({ low, high }) => [low, high]),
          )}
        >
          {(frame) => (
            <>
              <Line
                frame={frame}
                kind="comparison"
                data={[-0.5, drawn.length - 0.5].map((x) => [x, TYPICAL_PERCENTILE])}
              />
              <Whiskers frame={frame} data={ranges.map((range, at) => [at, range])} />
              <Dots frame={frame} kind="estimated" data={medians} />
              <Values
                frame={frame}
                beside
                data={medians.map(([at, median]) => [at, median, String(median)])}
              />
            </>
          )}
        </Plot>
      )}
      <p>
        Among them, {count(growth.exits)} met the exit rule, where typical growth would give{" "}
        {span(growth.expected, count)}.{" "}
        <span class="quiet">
          {about.comparison} {about.caveat}
        </span>
      </p>
    </>
  );
}

function BesideOwnPast({ past, reason }: { past: PastResults; reason: string }): VNode {
  const { name, verb } = past.figures.made_progress;
  const years = past.years.filter((year) => progressOf(year) >= 0).slice(-YEARS_SHOWN);
  const newest = years.at(-1);
  if (!newest) return <p>This needs levels from two springs in a row.</p>;
  return (
    <>
      <Answer>
        In spring {newest.name},{" "}
        <strong>
          {percent(progressOf(newest))} {verb}
        </strong>
        : {count(newest.shares.made_progress.count)} of {count(newest.shares.made_progress.of)} students.
      </Answer>
      <Plot
        summary={`${name}. ${years.map((year) => `${year.name}: ${percent(progressOf(year))}`).join("; ")}.`}
        height={CHART_HEIGHT}
        x={springAxis(years)}
        y={shareAxis(name)}
      >
        {(frame) => (
          <>
            <Columns
              frame={frame}
              kind="bar"
              data={years.map((year, at) => [at, { low: 0, high: progressOf(year) }])}
            />
            <Values
              frame={frame}
              data={years.map((year, at) => [at, progressOf(year), percent(progressOf(year))])}
            />
          </>
        )}
      </Plot>
      <p class="quiet">{reason}</p>
    </>
  );
}

function ComingTargets({ results, school }: Scope): VNode | null {
  const answer = useAnswer(results, null, () => results.worker.service.schoolTargets());
  const schools = answer && "value" in answer ? answer.value : [];
  const expected = schools.find((row) => row.school === school)?.expected;
  if (!expected) return null;
  return (
    <p>
      Next spring, about {percent(expected.share.estimate)} should meet their yearly target (range{" "}
      {span(expected.share, percent)}).{" "}
      <span class="quiet">{shownMessage(targetRuleSentence(results.report) ?? "")}</span>
    </p>
  );
}

export function Growth(scope: Scope): VNode {
  const { results, school } = scope;
  const hasSchools = school === null && results.roster.schools.length > 1;
  const [chosen, setBy] = kept(results, "growth by", SCHOOL);
  const [year, setYear] = kept(results, "growth in", results.report.lastYear);
  const by = chosen === SCHOOL && !hasSchools ? GRADE : chosen;
  const answer = useAnswer(results, { school, by, year }, (asked) =>
    results.worker.service.pastSprings(asked),
  );
  return (
    <Card title={QUESTIONS.growth}>
      <Answered outcome={answer}>
        {(past) => (
          <>
            {"reason" in past.growth ? (
              <BesideOwnPast past={past} reason={past.growth.reason} />
            ) : (
              <BesideReference past={past} about={past.growth} />
            )}
            <Disclosure label="By school, grade or program">
              <PastTable
                past={past}
                ways={[
                  ...(hasSchools ? [SCHOOL] : []),
                  GRADE,
                  ...(past.years.length > 0 ? [SPRING] : []),
                  ...past.columns,
                ]}
                question={{ by, year }}
                onChange={(next) => {
                  setBy(next.by);
                  setYear(next.year);
                }}
              />
              <ComingTargets {...scope} />
              <LevelChanges report={results.report} school={school} />
            </Disclosure>
          </>
        )}
      </Answered>
    </Card>
  );
}
