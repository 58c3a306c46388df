import type { VNode } from "preact";
import { QUESTIONS } from "../../../analysis/planning/figures.ts";
import {
  ENTRY_GRADE,
  type ExitCurve,
  type TimeToExit,
  timeAnswer,
} from "../../../analysis/planning/time-to-exit.ts";
import { indices } from "../../../base/arrays.ts";
import { countOf } from "../../../base/wording.ts";
import { shareAxis } from "../../charts/axis.ts";
import { Key } from "../../charts/key.tsx";
import { Line, type LineKind, type Point } from "../../charts/marks.tsx";
import { Plot } from "../../charts/plot.tsx";
import { Card } from "../../parts/card.tsx";
import { type Column, DataTable } from "../../parts/data-table.tsx";
import { Disclosure } from "../../parts/disclosure.tsx";
import { type Choice, Select } from "../../parts/select.tsx";
import { kept } from "../../state/kept.ts";
import { useAnswer } from "../../state/planning.ts";
import { count, NONE, percent, span } from "../../wording/numbers.ts";
import { LongTerm } from "./long-term.tsx";
import { Answered, CHART_HEIGHT, type Scope, WordedAnswer } from "./question.tsx";

const LINES: LineKind[] = ["main", "comparison", "dash-dot", "cut", "fine"];

const lastShare = ({ exited }: ExitCurve): number => exited[exited.length - 1].estimate;

const describe = (curve: ExitCurve): string =>
  `${percent(lastShare(curve))} have exited after ${countOf(curve.exited.length, "year")}`;

function Curves({ time: { from, groups, everyone }, by }: { time: TimeToExit; by: string }): VNode {
  const largest = groups.toSorted((a, b) => b.students - a.students).slice(0, LINES.length);
  const curves = groups.length > 0 ? groups.filter((group) => largest.includes(group)) : [everyone];
  const years = Math.max(...curves.map(({ exited }) => exited.length));
  const highest = Math.max(...curves.map(lastShare));
  return (
    <figure>
      <Plot
        summary={`The share who have exited, by ${by.toLowerCase()}. ${curves.map((curve) => `${curve.name}: ${describe(curve)}`).join("; ")}.`}
        height={CHART_HEIGHT}
        x={{
          title: from === "entry" ? "Years as an English learner" : "Years in the files",
          domain: [0, years],
          ticks: indices(years + 1).map((year) => ({ value: year, label: count(year) })),
        }}
        y={shareAxis(
          "Share who have exited",
          [0.2, 0.6].find((top) => highest <= top),
        )}
      >
        {(frame) =>
          curves.map(({ name, exited }, at) => (
            <Line
              key={name}
              frame={frame}
              kind={LINES[at]}
              data={[[0, 0], ...exited.map(({ estimate }, year): Point => [year + 1, estimate])]}
            />
          ))
        }
      </Plot>
      <Key entries={curves.map(({ name }, at) => [LINES[at], name])} />
    </figure>
  );
}

function CurveTable({ time: { groups, everyone } }: { time: TimeToExit }): VNode {
  const curves = [everyone, ...groups];
  const columns = curves.map(
    ({ name, students, exited }): Column<number> => ({
      heading: `${name} (${count(students)})`,
      cell: (year) =>
        exited[year] ? (
          <>
            {percent(exited[year].estimate)}
            {exited[year].low < exited[year].high && (
              <span class="quiet id">{span(exited[year], percent)}</span>
            )}
          </>
        ) : (
          NONE
        ),
    }),
  );
  return (
    <DataTable<number>
      caption="The share who have exited after each year, with its range"
      rows={indices(Math.max(...curves.map(({ exited }) => exited.length)))}
      columns={[{ heading: "Exited after", cell: (year) => countOf(year + 1, "year") }, ...columns]}
    />
  );
}

export function HowLong(scope: Scope): VNode {
  const { results, school } = scope;
  const [by, setBy] = kept(results, "time to exit by", ENTRY_GRADE);
  const answer = useAnswer(results, { school, by }, (asked) => results.worker.service.exitCurves(asked));
  const withCurves = (time: TimeToExit): VNode => {
    const { from, everyone, kindergarten, ways } = time;
    return (
      <>
        <div class="spread">
          <WordedAnswer parts={timeAnswer(from, everyone, kindergarten)} />
          <Select
            label="Curves by"
            value={by}
            choices={ways.map((way): Choice => [way, way])}
            onChange={setBy}
          />
        </div>
        <Curves time={time} by={by} />
        <Disclosure label="The curves as a table">
          <CurveTable time={time} />
          <p class="quiet">
            Students are grouped by their first test, and one who moves away counts until they leave. Those
            whose date of entry is before the files count in the later years. A curve ends where few are still
            followed. Groups differ in other ways too, so a gap does not show a cause.
          </p>
        </Disclosure>
      </>
    );
  };
  return (
    <Card title={QUESTIONS.time}>
      <Answered outcome={answer}>
        {(time) =>
          time ? withCurves(time) : <p>The files have too few students or past exits to measure this.</p>
        }
      </Answered>
      <Disclosure label="Long-term English learners">
        <LongTerm {...scope} />
      </Disclosure>
    </Card>
  );
}
