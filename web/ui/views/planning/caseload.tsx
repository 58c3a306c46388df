import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Caseload } from "../../../analysis/planning/caseload.ts";
import { caseloadGroupsIn, caseloadWarning, staffFor } from "../../../analysis/planning/caseload-groups.ts";
import { GRADES, type Span } from "../../../analysis/planning/merge-groups.ts";
import { indices } from "../../../base/arrays.ts";
import { compareNames } from "../../../base/name-order.ts";
import { capitalised } from "../../../base/wording.ts";
import { NO_SCHOOL_NAME } from "../../../cohort/cohort.ts";
import { CASELOAD_LEVELS } from "../../../engine/generated/constants.ts";
import type { CaseloadSpring, Range } from "../../../engine/values.ts";
import { Card } from "../../parts/card.tsx";
import { type Column, DataTable } from "../../parts/data-table.tsx";
import { Disclosure } from "../../parts/disclosure.tsx";
import { Figures } from "../../parts/figures.tsx";
import { SchoolTable } from "../../parts/school-table.tsx";
import { type Choice, Select } from "../../parts/select.tsx";
import { choices } from "../../state/choices.ts";
import { releaseSettings, useAnswer } from "../../state/planning.ts";
import type { Results } from "../../state/results.ts";
import { shownProblem } from "../../wording/messages.ts";
import { count, decimal, span } from "../../wording/numbers.ts";
import { gradeName } from "../../wording/students.ts";
import { CaseloadChoices } from "./caseload-choices.tsx";
import { Expected } from "./expected.tsx";

const TITLE = "Coming years' caseload";
const ROWS_PER_PAGE = 15;

type By = "grade" | "school" | "level";
interface Line {
  name: string;
  /** For each spring. */
  students: Range[];
}

const STEPS: [name: string, students: (spring: CaseloadSpring) => number][] = [
  ["Tested the spring before", ({ before }) => before],
  ["Less those who exit", ({ exits }) => exits],
  ["Less those who finish the last grade", ({ graduates }) => graduates],
  ["Less those who leave", ({ leavers }) => leavers],
  ["Plus arrivals", ({ arrivals }) => arrivals],
  ["To be tested", ({ total }) => total.estimate],
];

function linesOf({ springs, schools }: Caseload, slots: number[], by: By): { lines: Line[]; total: Line } {
  const groups = springs.map((spring) => caseloadGroupsIn(spring, by === "level" ? "byLevel" : "byGrade"));
  const lineOf = (name: string, within: number[], part?: Span): Line => ({
    name,
    students: groups.map((groupOf) => groupOf(within, part).students),
  });
  const lines = {
    grade: () => indices(GRADES).map((grade) => lineOf(capitalised(gradeName(grade)), slots, [grade, grade])),
    level: () =>
      indices(CASELOAD_LEVELS).map((level) =>
        lineOf(level ? `Level ${level}` : "New, or no level", slots, [level, level]),
      ),
    school: () =>
      slots
        .map((slot) => lineOf(schools[slot] ?? NO_SCHOOL_NAME, [slot]))
        .sort((a, b) => compareNames(a.name, b.name)),
  }[by]();
  return {
    lines: lines.filter(({ students }) => students.some(({ estimate }) => estimate >= 0.5)),
    total: lineOf("", slots),
  };
}

function Projection({
  caseload,
  school,
  hasDomains,
}: {
  caseload: Caseload;
  school: string | null;
  hasDomains: boolean;
}): VNode {
  const [chosen, setBy] = useState<By>("grade");
  const { springs, schools } = caseload;
  const { studentsPerTeacher } = choices.value.caseload;
  const ways: (Choice<By> | false)[] = [
    ["grade", "Grade"],
    school === null && schools.length > 1 && ["school", "School"],
    caseload.hasLevels && [
      "level",
      hasDomains ? "Lowest level at the start of the year" : "Level at the start of the year",
    ],
  ];
  const offered = ways.filter((way) => way !== false);
  const by = offered.some(([way]) => way === chosen) ? chosen : "grade";
  const slots = indices(schools.length + 1).filter(
    (slot) => school === null || school === (schools[slot] ?? NO_SCHOOL_NAME),
  );
  const { lines, total } = linesOf(caseload, slots, by);
  const teachers = ({ estimate }: Range): string =>
    decimal(staffFor(estimate, studentsPerTeacher) ?? Number.NaN, 1);
  const warning = caseloadWarning(caseload);
  return (
    <>
      <Figures
        figures={total.students.map((students, at) => ({
          label: `To be tested in spring ${springs[at].year}`,
          value: `About ${count(students.estimate)}`,
          detail: `Range ${span(students, count)}.${studentsPerTeacher ? ` That is ${teachers(students)} teachers.` : ""}`,
        }))}
      />
      {warning && <p class="notice">{warning}</p>}
      <CaseloadChoices caseload={caseload} />
      {school === null && (
        <Disclosure label="How the totals add up">
          <DataTable<(typeof STEPS)[number]>
            caption="From one spring's caseload to the next"
            rows={STEPS}
            columns={[
              { heading: "Students", cell: ([name]) => name },
              ...springs.map(
                (spring): Column<(typeof STEPS)[number]> => ({
                  heading: `Spring ${spring.year}`,
                  cell: ([, students]) => count(students(spring)),
                }),
              ),
            ]}
          />
        </Disclosure>
      )}
      {offered.length > 1 && (
        <div class="toolbar">
          <Select<By> label="Show the caseload by" value={by} choices={offered} onChange={setBy} />
        </div>
      )}
      <SchoolTable<Line>
        key={by}
        caption={`Expected caseload by ${by}`}
        rows={lines}
        perPage={ROWS_PER_PAGE}
        columns={[
          { heading: `That year's ${by}`, cell: ({ name }) => name },
          ...springs.flatMap(({ year }, at): (Column<Line> | false)[] => [
            { heading: `Spring ${year}`, cell: ({ students }) => <Expected range={students[at]} /> },
            studentsPerTeacher !== undefined && {
              heading: `Teachers, ${year}`,
              cell: ({ students }) => teachers(students[at]),
            },
          ]),
        ]}
      />
    </>
  );
}

export function CaseloadCard({ results, school }: { results: Results; school: string | null }): VNode {
  const answer = useAnswer(results, releaseSettings(results).caseload, (choices) =>
    results.worker.service.caseload(choices),
  );
  return (
    <Card title={TITLE}>
      {!answer ? (
        <p class="quiet">Working it out…</p>
      ) : "problems" in answer ? (
        <p>{answer.problems.map(shownProblem).join(" ")}</p>
      ) : answer.value ? (
        <Projection caseload={answer.value} school={school} hasDomains={results.report.hasDomains} />
      ) : (
        <p>This needs the year of each test.</p>
      )}
    </Card>
  );
}
