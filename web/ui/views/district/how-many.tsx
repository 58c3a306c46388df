import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Caseload } from "../../../analysis/planning/caseload.ts";
import { caseloadGroupsIn, caseloadWarning, staffFor } from "../../../analysis/planning/caseload-groups.ts";
import { QUESTIONS } from "../../../analysis/planning/figures.ts";
import { GRADES, schoolSlots } from "../../../analysis/planning/merge-groups.ts";
import { staffingIn } from "../../../analysis/planning/staffing.ts";
import { indices } from "../../../base/arrays.ts";
import { compareNames } from "../../../base/name-order.ts";
import { capitalised } from "../../../base/wording.ts";
import { NO_SCHOOL_NAME } from "../../../cohort/cohort.ts";
import { CASELOAD_LEVELS } from "../../../engine/generated/constants.ts";
import type { CaseloadSpring, Range } from "../../../engine/values.ts";
import { countAxis, stepAxis } from "../../charts/axis.ts";
import { Columns, Values, Whiskers } from "../../charts/marks.tsx";
import { Plot } from "../../charts/plot.tsx";
import { Card } from "../../parts/card.tsx";
import { type Column, DataTable } from "../../parts/data-table.tsx";
import { Disclosure } from "../../parts/disclosure.tsx";
import { SchoolTable } from "../../parts/school-table.tsx";
import { type Choice, Select } from "../../parts/select.tsx";
import { choices } from "../../state/choices.ts";
import { downloadExport } from "../../state/downloads.ts";
import { releaseSettings, useAnswer } from "../../state/planning.ts";
import { wordsFor } from "../../wording/kinds.ts";
import { count, decimal, span } from "../../wording/numbers.ts";
import { gradeName } from "../../wording/students.ts";
import { CaseloadChoices } from "./caseload-choices.tsx";
import { Expected } from "./expected.tsx";
import { Answer, Answered, CHART_HEIGHT, ROWS_PER_PAGE, type Scope } from "./question.tsx";

const PAST_SPRINGS_SHOWN = 3;

type By = "grade" | "school" | "level";
interface Line {
  name: string;
  /** For each spring. */
  students: Range[];
}

/** A null slot stands for all schools. */
type Place = { caseload: Caseload; slot: number | null };

const STEPS: [name: string, students: (spring: CaseloadSpring) => number][] = [
  ["Tested the spring before", ({ before }) => before],
  ["Less those who exit", ({ exits }) => exits],
  ["Less those who finish the last grade", ({ graduates }) => graduates],
  ["Less those who leave", ({ leavers }) => leavers],
  ["Plus arrivals", ({ arrivals }) => arrivals],
  ["To be tested", ({ total }) => total.estimate],
];

function teachersFor({ estimate }: Range): string | null {
  const staff = staffFor(estimate, choices.value.caseload.studentsPerTeacher);
  return staff === null ? null : decimal(staff, 1);
}

function linesOf({ caseload, slot }: Place, by: By): Line[] {
  const slots = indices(schoolSlots(caseload));
  const staffing = caseload.springs.map((_, ahead) => staffingIn(caseload, ahead));
  const lines = {
    grade: () =>
      indices(GRADES).map((grade) => ({
        name: capitalised(gradeName(grade)),
        students: staffing.map((of) => of(slot, grade)),
      })),
    school: () =>
      slots
        .map((one) => ({
          name: caseload.schools[one] ?? NO_SCHOOL_NAME,
          students: staffing.map((of) => of(one, null)),
        }))
        .sort((a, b) => compareNames(a.name, b.name)),
    level: () =>
      indices(CASELOAD_LEVELS).map((level) => ({
        name: level ? `Level ${level}` : "New, or no level",
        students: caseload.springs.map(
          (spring) =>
            caseloadGroupsIn(spring, "byLevel")(slot === null ? slots : [slot], [level, level]).students,
        ),
      })),
  }[by]();
  return lines.filter(({ students }) => students.some(({ estimate }) => estimate >= 0.5));
}

function CaseloadTable({ results, ...place }: Place & Pick<Scope, "results">): VNode {
  const [by, setBy] = useState<By>("grade");
  const { springs, schools, hasLevels } = place.caseload;
  const level = `${wordsFor(results.report.test).level} at the start of the year`;
  const ways: (Choice<By> | false)[] = [
    ["grade", "Grade"],
    place.slot === null && schools.length > 1 && ["school", "School"],
    hasLevels && ["level", level],
  ];
  return (
    <>
      <div class="toolbar">
        <Select<By>
          label="Show the caseload by"
          value={by}
          choices={ways.filter((way) => way !== false)}
          onChange={setBy}
        />
        <button type="button" onClick={() => downloadExport(results, { table: "staffing" }, "xlsx")}>
          Save for staff, in Excel
        </button>
      </div>
      <SchoolTable<Line>
        key={by}
        caption={`Expected caseload by ${by}`}
        rows={linesOf(place, by)}
        perPage={ROWS_PER_PAGE}
        columns={[
          { heading: `That year's ${by}`, cell: ({ name }) => name },
          ...springs.flatMap(({ year }, at): (Column<Line> | false)[] => [
            { heading: `Spring ${year}`, cell: ({ students }) => <Expected range={students[at]} /> },
            choices.value.caseload.studentsPerTeacher !== undefined && {
              heading: `Teachers, ${year}`,
              cell: ({ students }) => teachersFor(students[at]),
            },
          ]),
        ]}
      />
    </>
  );
}

function Trend({ caseload, slot, coming }: Place & { coming: Range[] }): VNode {
  const past = caseload.tested.slice(-PAST_SPRINGS_SHOWN).map(({ year, bySchool }) => ({
    year,
    students: slot === null ? bySchool.reduce((sum, own) => sum + own) : bySchool[slot],
  }));
  const bars = [
    ...past.map(({ year, students }) => ({ year, students, range: null })),
    ...coming.map((range, at) => ({ year: caseload.springs[at].year, students: range.estimate, range })),
  ];
  return (
    <Plot
      summary={`Students tested, and then expected. ${bars.map(({ year, students }) => `${year}: ${count(students)}`).join("; ")}.`}
      height={CHART_HEIGHT}
      x={stepAxis(
        "Spring",
        bars.map(({ year }, at) => ({ value: at, label: String(year) })),
      )}
      y={countAxis(
        "Tested, then expected with a range",
        Math.max(...bars.map(({ students, range }) => range?.high ?? students)),
      )}
    >
      {(frame) => (
        <>
          {(["bar", "band"] as const).map((kind) => (
            <Columns
              key={kind}
              frame={frame}
              kind={kind}
              data={bars.map(({ students, range }, at) => [
                at,
                (kind === "bar") === !range ? { low: 0, high: students } : null,
              ])}
            />
          ))}
          <Whiskers frame={frame} data={bars.map(({ range }, at) => [at, range])} />
          <Values
            frame={frame}
            data={bars.map(({ students, range }, at) => [at, range?.high ?? students, count(students)])}
          />
        </>
      )}
    </Plot>
  );
}

function Projection({ caseload, results, school }: Scope & { caseload: Caseload }): VNode {
  const { springs, schools, followsRoster } = caseload;
  const slot = school === null ? null : [...schools, school].indexOf(school);
  const coming = springs.map((_, ahead) => staffingIn(caseload, ahead)(slot, null));
  const [next] = coming;
  const [warning, teachers] = [caseloadWarning(caseload), teachersFor(next)];
  return (
    <>
      <Answer>
        Expect to test <strong>about {count(next.estimate)}</strong> in spring {springs[0].year} (range{" "}
        {span(next, count)}).
        {teachers && ` That is ${teachers} teachers.`}
      </Answer>
      <Trend caseload={caseload} slot={slot} coming={coming} />
      <p class={warning ? "notice" : "quiet"}>
        {warning ??
          (followsRoster
            ? "These are your roster's students, with as many more arriving and leaving as in a usual year."
            : "These are today's students, less those who exit or leave, plus a usual year's arrivals.")}
      </p>
      <Disclosure label="Staff, and the caseload by grade or school">
        <CaseloadChoices caseload={caseload} />
        <CaseloadTable caseload={caseload} slot={slot} results={results} />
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
      </Disclosure>
    </>
  );
}

export function HowMany(scope: Scope): VNode {
  const { results } = scope;
  const answer = useAnswer(results, releaseSettings(results).caseload, (asked) =>
    results.worker.service.caseload(asked),
  );
  return (
    <Card title={QUESTIONS.caseload}>
      <Answered outcome={answer}>
        {(caseload) =>
          caseload ? <Projection {...scope} caseload={caseload} /> : <p>This needs the year of each test.</p>
        }
      </Answered>
    </Card>
  );
}
