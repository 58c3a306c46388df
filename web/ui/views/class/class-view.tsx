import { stateNamed } from "../../../standards/states.ts";
import { levelChoices } from "../../parts/rule-select.tsx";
import { wordsFor } from "../../wording/kinds.ts";
import "./class.css";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { indices } from "../../../base/arrays.ts";
import { compareNames } from "../../../base/name-order.ts";
import { LAST_GRADE } from "../../../cohort/cohort.ts";
import { type ClassFault, faultOf, faultsIn } from "../../../io/class/class-tables.ts";
import { isFilled, latestSpring, withLatestSpring } from "../../../io/class/typed-class.ts";
import { BUILT_IN_TESTS } from "../../../standards/known-tests.ts";
import type { TestDefinition } from "../../../standards/test-definition.ts";
import { FileButton } from "../../parts/file-button.tsx";
import { SchoolSelect } from "../../parts/school-select.tsx";
import { type Choice, Select } from "../../parts/select.tsx";
import { StateSelect } from "../../parts/state-select.tsx";
import { ViewHeading } from "../../parts/view-heading.tsx";
import { addOwnFiles } from "../../state/add-files.ts";
import { choices } from "../../state/choices.ts";
import { draft, ownInputs } from "../../state/draft.ts";
import { proceedWith } from "../../state/results.ts";
import { loadedModel } from "../../state/saved-model.ts";
import {
  changeClass,
  classTest,
  downloadClass,
  filledFrom,
  isOfClass,
  typedClass,
  withTypedClass,
} from "../../state/typed-class.ts";
import { fileNames } from "../../wording/files.ts";
import { ModelNotice } from "../model/model-notice.tsx";
import { ClassGrid, cellId } from "./class-grid.tsx";

function About({ test }: { test: TestDefinition | null }): VNode {
  const typed = typedClass.value;
  const model = loadedModel.value?.about;
  const springs = [...new Set([...indices(3).map((back) => latestSpring() + 1 - back), typed.spring])];
  const state = stateNamed(typed.state);
  const hasKnownRule = state?.test === test?.id && (state?.rule || state?.exitsByTest);
  const tests = BUILT_IN_TESTS.map(({ id, name }): Choice => [id, name]);
  return (
    <div class="toolbar">
      {!model && (
        <StateSelect
          value={typed.state}
          onChange={(state) => changeClass({ state, test: undefined, exitLevel: undefined })}
        />
      )}
      {!model && test && (
        <Select
          label="Test"
          value={test.id}
          choices={test.id ? tests : [["", test.name || "Another test"], ...tests]}
          onChange={(id) => changeClass({ test: id || undefined, exitLevel: undefined })}
        />
      )}
      {!model && test?.levels && !test.rule && !hasKnownRule && (
        <Select
          label="Level that exits"
          value={typed.exitLevel ?? ""}
          choices={[["", "Choose a level"], ...levelChoices(test, 3)]}
          onChange={(level) => changeClass({ exitLevel: level || undefined })}
        />
      )}
      {model && model.schools.length > 0 && (
        <SchoolSelect
          schools={model.schools.toSorted(compareNames)}
          value={typed.school ?? ""}
          none="Another school"
          onChange={(school) => changeClass({ school })}
        />
      )}
      {test && (
        <Select
          label="Latest results"
          value={String(typed.spring)}
          choices={springs.map((spring): Choice => [String(spring), `Spring ${spring}`])}
          onChange={(spring) => changeClass(withLatestSpring(typed, Number(spring)))}
        />
      )}
    </div>
  );
}

function Faults({ faults }: { faults: ClassFault[] }): VNode {
  const { students } = typedClass.value;
  return (
    <div class="card trouble" role="alert">
      {faults.map(({ student, key = "name", message, fix }, at) => (
        <p key={at}>
          {student !== undefined && (
            <button
              type="button"
              class="link"
              onClick={() => document.getElementById(cellId(student, key))?.focus()}
            >
              {students[student]?.name?.trim() || `Student ${student + 1}`}
              {/\d$/.test(key) && `, ${key}`}:
            </button>
          )}{" "}
          {message} {fix}
        </p>
      ))}
    </div>
  );
}

function hintFor(test: TestDefinition): string {
  const { levels } = test;
  if (!levels) return "Type each scale score.";
  return `Type each level, such as ${levels.step < 1 ? 3.4 : 3}, or the scale score, or both. ${wordsFor(test).typingHint}`;
}

function Typing({ test }: { test: TestDefinition }): VNode {
  const typed = typedClass.value;
  const [faults, setFaults] = useState<ClassFault[]>([]);
  const others = ownInputs().files.filter((file) => !isOfClass(file));
  const submit = async (): Promise<void> => {
    const own = faultsIn(typed);
    setFaults(own);
    if (own.length > 0) return;
    await proceedWith(withTypedClass(ownInputs()));
    setFaults(draft.value?.check.problems.map((problem) => faultOf(typed, problem)) ?? []);
  };
  return (
    <>
      <div class="spread">
        <p class="quiet wide">
          {hintFor(test)} Earlier springs, and the grade in which a student began, make forecasts and targets
          surer.
        </p>
        {typed.spring - typed.earliestSpring < LAST_GRADE && (
          <button
            type="button"
            class="link"
            onClick={() => changeClass({ earliestSpring: typed.earliestSpring - 1 })}
          >
            Add spring {typed.earliestSpring - 1}
          </button>
        )}
      </div>
      <ClassGrid test={test} faults={faults} />
      {faults.length > 0 && <Faults faults={faults} />}
      {others.length > 0 && <p class="quiet">These students are read together with {fileNames(others)}.</p>}
      <div class="actions">
        <button type="button" class="primary" onClick={submit}>
          See my class
        </button>
        <button type="button" disabled={!typed.students.some(isFilled)} onClick={downloadClass}>
          Save this class as a file
        </button>
        <p class="quiet">Nothing is stored. Save the class, and drop that file here next time.</p>
      </div>
    </>
  );
}

export function ClassView(): VNode {
  const test = classTest.value;
  const district = loadedModel.value && choices.value.districtName;
  return (
    <>
      <ViewHeading title="Add your class">
        {district && <strong>{district}. </strong>}
        {test
          ? "Type your students below, paste cells from a spreadsheet into the grid, or drop a file."
          : "Choose your state, and then type your students, paste them or drop a file."}
      </ViewHeading>
      <ModelNotice advice="" />
      <div class="spread class-about">
        <About test={test} />
        <FileButton label="Choose files" endings={[".json"]} onFiles={addOwnFiles} />
      </div>
      {filledFrom.value && (
        <p class="notice" role="status">
          {filledFrom.value}
        </p>
      )}
      {test && <Typing test={test} />}
    </>
  );
}
