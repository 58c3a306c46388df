import type { VNode } from "preact";
import type { AboutModel } from "../../../analysis/report/results.ts";
import type { TypedStudent } from "../../../app/typed-student.ts";
import { indices } from "../../../base/arrays.ts";
import { compareNames } from "../../../base/name-order.ts";
import { DOMAINS, LAST_GRADE, scoreNamesFor } from "../../../cohort/cohort.ts";
import { Checkbox } from "../../parts/checkbox.tsx";
import { SchoolSelect } from "../../parts/school-select.tsx";
import { type Choice, Select } from "../../parts/select.tsx";
import { TextField } from "../../parts/text-field.tsx";
import { kept } from "../../state/kept.ts";
import { scoreTitle } from "../../wording/scale.ts";
import { capitalised, gradeName } from "../../wording/students.ts";

const LONGEST_CELL = 60;
const NO_MODEL = {};
const GRADES = indices(LAST_GRADE + 1).map((grade): Choice => [String(grade), capitalised(gradeName(grade))]);

interface ScoresFormProps {
  /** Null where there is none to forecast with. */
  model: AboutModel | null;
  onSubmit(typed: TypedStudent): void;
  onEdit(): void;
}

export function ScoresForm({ model, onSubmit, onEdit }: ScoresFormProps): VNode {
  const hasDomains = !model || model.scores === DOMAINS.length;
  const names = scoreNamesFor(model?.scores ?? DOMAINS.length);
  const blank = names.map(() => "");
  const [typed, setTyped] = kept<TypedStudent>(model ?? NO_MODEL, "typed student", {
    grade: 3,
    scores: [blank],
    fromFirstTest: false,
    school: "",
    covariates: model?.covariates.map(() => "") ?? [],
  });
  const { grade, scores, covariates } = typed;
  const change = (part: Partial<TypedStudent>): void => {
    setTyped({ ...typed, ...part });
    onEdit();
  };
  const submit = (event: Event): void => {
    event.preventDefault();
    onSubmit(typed);
  };
  const schools = model?.schools.toSorted(compareNames) ?? [];
  return (
    <form class="card" autocomplete="off" onSubmit={submit}>
      <div class="roles">
        <Select
          label="Grade at the latest test"
          value={String(grade)}
          choices={GRADES}
          onChange={(value) => change({ grade: Number(value), scores: scores.slice(0, Number(value) + 1) })}
        />
        {schools.length > 0 && (
          <SchoolSelect
            label="School at the earliest test"
            value={typed.school}
            schools={schools}
            none="Another school, or not known"
            onChange={(school) => change({ school })}
          />
        )}
        {model?.covariates.map(({ name, levels }, at) => (
          <TextField
            key={name}
            label={`${name} (${levels?.join(", ") ?? "a number, or yes or no"})`}
            value={covariates[at]}
            maxLength={LONGEST_CELL}
            onChange={(text) => change({ covariates: covariates.with(at, text) })}
          />
        ))}
      </div>
      {scores.map((cells, yearsBack) => (
        <fieldset key={yearsBack} class="typed-scores">
          <legend>Scale scores in {gradeName(grade - yearsBack)}</legend>
          {names.map((name, at) => (
            <TextField
              key={name}
              label={scoreTitle(name)}
              value={cells[at]}
              maxLength={LONGEST_CELL}
              onChange={(text) => change({ scores: scores.with(yearsBack, cells.with(at, text)) })}
            />
          ))}
        </fieldset>
      ))}
      {hasDomains && <p class="quiet">Type E for an exempt domain, and N for one that was not attempted.</p>}
      {model && (
        <Checkbox
          label={`The test in ${gradeName(grade - scores.length + 1)} was this student's first as an English learner`}
          checked={typed.fromFirstTest}
          onChange={(fromFirstTest) => change({ fromFirstTest })}
        />
      )}
      <div class="actions">
        <button type="submit" class="primary">
          See where they stand
        </button>
        {scores.length <= grade && (
          <button type="button" onClick={() => change({ scores: [...scores, blank] })}>
            Add the year before
          </button>
        )}
        {scores.length > 1 && (
          <button type="button" onClick={() => change({ scores: scores.slice(0, -1) })}>
            Remove the earliest year
          </button>
        )}
      </div>
    </form>
  );
}
