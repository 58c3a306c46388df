import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { StudentSummary } from "../../../analysis/students/student-table.ts";
import type { FirstLevel } from "../../../analysis/targets/rules.ts";
import { indices } from "../../../base/arrays.ts";
import { inTenths, levelText } from "../../../standards/ladders.ts";
import { Disclosure } from "../../parts/disclosure.tsx";
import { type Choice, Select } from "../../parts/select.tsx";
import type { Results } from "../../state/results.ts";
import { changeTargets } from "../../state/targets.ts";

function levelsOnOffer({ report: { test, students } }: Results): string[] {
  const { highest = 6, step = 0.1 } = test.levels ?? {};
  const numbered = indices(Math.round((highest - 1) / step) + 1).map((at) => inTenths(1 + at * step));
  return students.targets?.names ?? numbered.map((level) => levelText(test, level));
}

/** For a target that counts from a first level which the files lack. */
export function FirstLevelForm({
  results,
  student,
}: {
  results: Results;
  student: StudentSummary;
}): VNode | null {
  const { id, year, target, grade, yearsAtLeast, yearsClassified } = student;
  const { about } = results.report.students.targets ?? {};
  const { [id]: typed, ...others } = about?.firstLevels ?? {};
  const first = Number(year) + 1 - yearsAtLeast;
  const [level, setLevel] = useState(String(typed?.level ?? ""));
  const [spring, setSpring] = useState(String(typed?.spring ?? (yearsClassified === null ? "" : first)));
  if (year === null || !about?.countsFromFirst || !(typed || target?.isFirstLevelUnknown)) return null;
  const springs = indices(
    results.report.students.firstTested[student.entry] + 1,
    Math.min(first, year - grade - 1),
  ).map(String);
  const save = (own: FirstLevel | null): void =>
    changeTargets(results, { firstLevels: own ? { ...others, [id]: own } : others });
  const choices = (values: string[]): Choice[] => [
    ["", "Choose…"],
    ...values.map((value): Choice => [value, value]),
  ];
  const isComplete = level !== "" && spring !== "";
  return (
    <Disclosure label={typed ? `First level: ${typed.level}, in ${typed.spring}` : "Type the first level"}>
      <div class="toolbar first-level">
        <Select
          label="First level"
          value={level}
          choices={choices(levelsOnOffer(results))}
          onChange={setLevel}
        />
        <Select label="In spring" value={spring} choices={choices(springs.reverse())} onChange={setSpring} />
        <button
          type="button"
          aria-disabled={!isComplete}
          onClick={() => isComplete && save({ level, spring: Number(spring) })}
        >
          Count from this
        </button>
        {typed && (
          <button type="button" class="link" onClick={() => save(null)}>
            Forget it
          </button>
        )}
      </div>
      <p class="quiet">It is kept until you close this page.</p>
    </Disclosure>
  );
}
