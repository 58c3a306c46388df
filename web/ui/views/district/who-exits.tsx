import type { VNode } from "preact";
import { useMemo, useState } from "preact/hooks";
import { expectedExitsIn } from "../../../analysis/forecast/expected-exits.ts";
import type { ExpectedExits, ExpectedSpring } from "../../../analysis/forecast/results.ts";
import { QUESTIONS } from "../../../analysis/planning/figures.ts";
import { leftOutOfPlan, leftOutSentence } from "../../../analysis/planning/left-out.ts";
import type { Report } from "../../../analysis/planning/results.ts";
import { compareNames } from "../../../base/name-order.ts";
import { countOf } from "../../../base/wording.ts";
import { PLANNING_SPRINGS } from "../../../engine/generated/constants.ts";
import type { Range } from "../../../engine/values.ts";
import { countAxis, gradeAxis } from "../../charts/axis.ts";
import { Columns, Whiskers } from "../../charts/marks.tsx";
import { Plot } from "../../charts/plot.tsx";
import { Card } from "../../parts/card.tsx";
import type { Column } from "../../parts/data-table.tsx";
import { Disclosure } from "../../parts/disclosure.tsx";
import { SchoolTable } from "../../parts/school-table.tsx";
import { Select } from "../../parts/select.tsx";
import { Sentences } from "../../parts/sentences.tsx";
import { shownMessage } from "../../wording/messages.ts";
import { count, expectedCount, NONE, span } from "../../wording/numbers.ts";
import { gradeName, plannedSpringName } from "../../wording/students.ts";
import { Expected } from "./expected.tsx";
import { gradeColumn } from "./grades.tsx";
import { ListLink } from "./list-link.tsx";
import { Answer, CHART_HEIGHT, ROWS_PER_PAGE, type Scope } from "./question.tsx";

function springOf({ springs }: ExpectedExits, yearsAhead: number): ExpectedSpring | undefined {
  return springs.find((spring) => spring.yearsAhead === yearsAhead);
}

function ByGrade({ groups, yearsAhead }: { groups: ExpectedExits[]; yearsAhead: number }): VNode {
  const grades = groups.flatMap((group): { grade: number; exits: Range }[] => {
    const exits = springOf(group, yearsAhead)?.exits;
    return group.grade !== null && exits ? [{ grade: group.grade, exits }] : [];
  });
  return (
    <Plot
      summary={`Expected exits. ${grades.map(({ grade, exits }) => `${gradeName(grade)}: ${expectedCount(exits.estimate)}`).join("; ")}.`}
      height={CHART_HEIGHT}
      x={{ ...gradeAxis(grades), title: "Grade of the latest test" }}
      y={countAxis("Expected exits, with their range", Math.max(...grades.map(({ exits }) => exits.high)))}
    >
      {(frame) => (
        <>
          <Columns
            frame={frame}
            kind="bar"
            data={grades.map(({ grade, exits }) => [grade, { low: 0, high: exits.estimate }])}
          />
          <Whiskers frame={frame} data={grades.map(({ grade, exits }) => [grade, exits])} />
        </>
      )}
    </Plot>
  );
}

function ComingSprings({ report, grades }: { report: Report; grades: ExpectedExits[] }): VNode {
  const [by, setBy] = useState("grade");
  const total = grades[grades.length - 1];
  const schools = useMemo(
    () =>
      expectedExitsIn(
        total.school === null ? report.expectedExits : null,
        ({ school, grade }) => school !== null && grade === null,
      ).sort((a, b) => compareNames(a.school ?? "", b.school ?? "")),
    [report, total.school],
  );
  const springs = total.springs.slice(0, PLANNING_SPRINGS);
  const counts: Column<ExpectedExits>[] = [
    { heading: "With a forecast", cell: ({ students }) => count(students) },
    ...springs.map(
      ({ yearsAhead }): Column<ExpectedExits> => ({
        heading: `Exit in ${plannedSpringName(report.lastYear, yearsAhead)}`,
        cell: (group) => <Expected range={springOf(group, yearsAhead)?.exits} />,
      }),
    ),
  ];
  return (
    <>
      {schools.length > 1 && (
        <div class="toolbar">
          <Select
            label="Show exits by"
            value={by}
            choices={[
              ["grade", "Grade"],
              ["school", "School"],
            ]}
            onChange={setBy}
          />
        </div>
      )}
      <SchoolTable<ExpectedExits>
        key={by}
        caption={`Expected exits by ${by}`}
        rows={by === "grade" ? grades : schools}
        perPage={ROWS_PER_PAGE}
        columns={[
          by === "grade" ? gradeColumn("Latest grade") : { heading: "School", cell: (group) => group.school },
          ...counts,
        ]}
      />
      <p class="quiet">
        These are today's students, if they stay enrolled. Students drop out of the counts ({NONE}) once they
        pass the last grade that can be forecast. A range is meant to hold 8 times in 10.
        {springs[0].yearsAhead < 1 &&
          ` Spring ${report.lastYear} counts only the students who await its results, and their latest grade is that of the test before.`}
      </p>
    </>
  );
}

export function WhoExits(scope: Scope): VNode {
  const { report } = scope.results;
  const leftOut = useMemo(() => leftOutOfPlan(report, scope.school), [report, scope.school]);
  const grades = expectedExitsIn(report.expectedExits, ({ school }) => school === scope.school);
  const total = grades.at(-1);
  const next = total && (springOf(total, 1) ?? total.springs.at(0));
  if (!next) {
    return (
      <Card title={QUESTIONS.exits}>
        <p>{shownMessage(report.noForecasts ?? "No current student here has a forecast.")}</p>
      </Card>
    );
  }
  const { exits, students, yearsAhead } = next;
  const whoIsLeftOut = leftOutSentence(leftOut);
  return (
    <Card title={QUESTIONS.exits}>
      <Answer>
        <strong>
          {exits.estimate < 0.5 ? "Probably none" : `About ${count(exits.estimate)}`} should exit
        </strong>{" "}
        in {plannedSpringName(report.lastYear, yearsAhead)} (range {span(exits, count)}), of the{" "}
        {countOf(students, "student")} with a forecast.
      </Answer>
      <ByGrade groups={grades} yearsAhead={yearsAhead} />
      <p>
        <ListLink {...scope} list="near-exit" label="See who is near exit" />{" "}
        <span class="quiet">{report.basis}</span>
      </p>
      <Disclosure label="Three springs, by grade or school">
        <ComingSprings report={report} grades={grades} />
        {whoIsLeftOut && (
          <>
            <p>{whoIsLeftOut}</p>
            <Sentences
              items={leftOut.reasons.map(([reason, left]) => `${countOf(left, "student")}: ${reason}`)}
            />
          </>
        )}
      </Disclosure>
    </Card>
  );
}
