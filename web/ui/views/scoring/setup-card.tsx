import type { VNode } from "preact";
import { DEFAULT_SCALE } from "../../../analysis/irt/scales.ts";
import { indices } from "../../../base/arrays.ts";
import type { InputFile } from "../../../base/input-file.ts";
import { gradeLabel, LAST_GRADE } from "../../../cohort/cohort.ts";
import { DEFAULT_TEST } from "../../../standards/known-tests.ts";
import { stored } from "../../../worker/stored-files.ts";
import { Card } from "../../parts/card.tsx";
import { FileButton } from "../../parts/file-button.tsx";
import { JobProgress } from "../../parts/job-progress.tsx";
import { Segments } from "../../parts/segments.tsx";
import { type Choice, Select } from "../../parts/select.tsx";
import { TextField } from "../../parts/text-field.tsx";
import type { PickedFile } from "../../picked-files.ts";
import { draft } from "../../state/draft.ts";
import { fileNames } from "../../wording/files.ts";
import { exampleFor } from "./examples.ts";
import { change, type Form, form, run, scoringJob, scoringProblems } from "./state.ts";

const TASKS: [task: Form["task"], label: string, action: string][] = [
  ["scores", "Score a test", "Score the test"],
  ["growth", "Growth from item responses", "Find the percentiles"],
  ["scaleGrowth", "Growth from scale scores", "Find the percentiles"],
];
const METHODS: Choice<Form["method"]>[] = [
  ["calibrate", "Estimate them"],
  ["guessing", "Estimate them, with guessing"],
  ["supplied", "I have them already"],
];
const LEVELS: Choice<Form["levels"]>[] = [
  ["", "No levels"],
  ["builtIn", `${DEFAULT_TEST.name}'s built-in cuts`],
  ["file", "Cuts from my file"],
];
const GRADES: Choice[] = [
  ["", "As in the file"],
  ...indices(LAST_GRADE + 1).map((grade): Choice => [String(grade), gradeLabel(grade)]),
];
const PRIOR_YEARS = ["1", "2", "3"].map((years): Choice => [years, years]);
const RELIABILITIES: Choice[] = [
  ["", "Use the file's standard errors"],
  ...["0.8", "0.85", "0.9", "0.95"].map((value): Choice => [value, value]),
];

interface SlotProps {
  label: string;
  help: string;
  files: ({ name: string } | null)[];
  onChosen(files: InputFile[]): void;
}

function FileSlot({ label, help, files, onChosen }: SlotProps): VNode {
  const read = async ({ path, file }: PickedFile): Promise<InputFile> => ({
    name: path,
    bytes: new Uint8Array(await (file ?? new Blob()).arrayBuffer()),
  });
  const take = (chosen: PickedFile[]): Promise<void> =>
    Promise.all(chosen.map(read)).then(onChosen, () => {
      scoringProblems.value = [
        {
          message: "The browser could not open that file.",
          fix: "If it is open in another program, close it there.",
        },
      ];
    });
  const present = files.filter((file) => file !== null);
  return (
    <div class="file-slot">
      <div class="actions">
        <FileButton label={label} endings={[".json"]} takesDrops={present.length === 0} onFiles={take} />
        {present.length > 0 && <strong>{fileNames(present)}</strong>}
      </div>
      <p class="quiet">{help}</p>
    </div>
  );
}

function ItemInputs({ task, responses, items, method, scales, levels, cuts, grade }: Form): VNode {
  const columns = task === "growth" ? "occasion, with the current one last" : "dimension";
  return (
    <>
      <div class="columns">
        <FileSlot
          label="Choose responses"
          help="A row per test taker and a column per item, holding the points earned. Student, school and grade columns are optional."
          files={[responses]}
          onChosen={([file]) => change({ responses: file })}
        />
        <FileSlot
          label={method === "supplied" ? "Choose item parameters" : "Choose a design"}
          help={
            method === "supplied"
              ? "A calibration saved here, or a row per item: its name, a slope per dimension, and intercepts d1, d2 and so on."
              : `A row per item: its name, then a column for each ${columns}. Put 1 where the item belongs, and 0 elsewhere.`
          }
          files={[items]}
          onChosen={([file]) => change({ items: file })}
        />
      </div>
      <div class="fields">
        <Select
          label="Item parameters"
          value={method}
          choices={METHODS}
          onChange={(value) => change({ method: value })}
        />
        {task === "scores" && (
          <>
            <TextField
              label="Scale: center,unit"
              value={scales}
              placeholder={`${DEFAULT_SCALE.centre},${DEFAULT_SCALE.unit}`}
              onChange={(value) => change({ scales: value })}
            />
            <Select
              label="Levels"
              value={levels}
              choices={LEVELS}
              onChange={(value) => change({ levels: value })}
            />
            <Select
              label="Grade"
              value={grade}
              choices={GRADES}
              onChange={(value) => change({ grade: value })}
            />
          </>
        )}
      </div>
      {task === "scores" && levels === "file" && (
        <FileSlot
          label="Choose cuts"
          help="The columns grade, domain, level2, level3, level4 and level5."
          files={[cuts]}
          onChosen={([file]) => change({ cuts: file })}
        />
      )}
    </>
  );
}

function ScaleScoreInputs({ cohort, priorYears, reliability }: Form): VNode {
  const loaded = draft.value?.inputs;
  return (
    <>
      <FileSlot
        label="Choose score files"
        help="The same files that forecasts use, with two years or more. Standard errors go in score_se, or listening_se and so on."
        files={cohort?.files ?? []}
        onChosen={(files) => change({ cohort: { files: files.map(stored), model: {} } })}
      />
      {loaded && loaded !== cohort && (
        <div class="actions">
          <button type="button" class="link" onClick={() => change({ cohort: loaded })}>
            Use {fileNames(loaded.files)}
          </button>
        </div>
      )}
      <div class="fields">
        <Select
          label="Prior years to use"
          value={priorYears}
          choices={PRIOR_YEARS}
          onChange={(value) => change({ priorYears: value })}
        />
        <Select
          label="Reliability of the test, if there are no standard errors"
          value={reliability}
          choices={RELIABILITIES}
          onChange={(value) => change({ reliability: value })}
        />
      </div>
    </>
  );
}

export function SetupCard(): VNode {
  const chosen = form.value;
  const tryExample = (): Promise<void> => {
    change(exampleFor(chosen.task));
    return run();
  };
  return (
    <Card title="Your files">
      <Segments
        legend="What to work out"
        value={chosen.task}
        choices={TASKS}
        onChange={(task) => change({ task })}
      />
      {chosen.task === "scaleGrowth" ? <ScaleScoreInputs {...chosen} /> : <ItemInputs {...chosen} />}
      <div class="actions">
        <button type="button" class="primary" onClick={run}>
          {TASKS.find(([task]) => task === chosen.task)?.[2]}
        </button>
        <button type="button" onClick={tryExample}>
          Try a simulated example
        </button>
      </div>
      <JobProgress job={scoringJob} />
    </Card>
  );
}
