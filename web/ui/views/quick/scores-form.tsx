import type { VNode } from "preact";
import { furtherPartsOf } from "../../../analysis/rules/further-conditions.ts";
import type { AboutModel } from "../../../analysis/students/results.ts";
import type { TypedStudent } from "../../../app/typed-student.ts";
import { indices } from "../../../base/arrays.ts";
import { compareNames } from "../../../base/name-order.ts";
import { capitalised } from "../../../base/wording.ts";
import { type Domain, LAST_GRADE } from "../../../cohort/cohort.ts";
import type { Role } from "../../../io/columns/columns.ts";
import { BUILT_IN_TESTS, DEFAULT_TEST } from "../../../standards/known-tests.ts";
import { changesOf } from "../../../standards/ladders.ts";
import { Checkbox } from "../../parts/checkbox.tsx";
import { Disclosure } from "../../parts/disclosure.tsx";
import { RuleSelect } from "../../parts/rule-select.tsx";
import { SchoolSelect } from "../../parts/school-select.tsx";
import { type Choice, Select } from "../../parts/select.tsx";
import { TextField } from "../../parts/text-field.tsx";
import { kept } from "../../state/kept.ts";
import { gradeName } from "../../wording/students.ts";
import { domainsWithoutCuts, editsFrom, fieldsFor, latestSpring } from "./typed-fields.ts";

const LONGEST_CELL = 60;
const NO_MODEL = {};
const GRADES = indices(LAST_GRADE + 1).map((grade): Choice => [String(grade), capitalised(gradeName(grade))]);

const SPRINGS = indices(4).map(
  (back): Choice => [String(latestSpring() + 1 - back), `Spring ${latestSpring() + 1 - back}`],
);

interface Entry extends Omit<TypedStudent, "scores"> {
  year: number;
  cells: Partial<Record<Role, string>>[];
  cuts: Partial<Record<Domain, string>>;
}

interface ScoresFormProps {
  /** Null where there is none to forecast with. */
  model: AboutModel | null;
  onSubmit(typed: TypedStudent): void;
  onEdit(): void;
}

export function ScoresForm({ model, onSubmit, onEdit }: ScoresFormProps): VNode {
  const [typed, setTyped] = kept<Entry>(model ?? NO_MODEL, "typed student", {
    grade: 3,
    year: latestSpring(),
    test: DEFAULT_TEST.id,
    cells: [{}],
    cuts: {},
    fromFirstTest: false,
    school: "",
    covariates: model?.covariates.map(() => "") ?? [],
  });
  const { grade, year, cells: scores, cuts, covariates } = typed;
  const test = model?.test ?? BUILT_IN_TESTS.find(({ id }) => id === typed.test) ?? DEFAULT_TEST;
  const hasDomains = test.judgedBy === "domains";
  const rule = test.rules?.find(({ id, state }) =>
    typed.exitRule === undefined ? !state : id === typed.exitRule,
  );
  const grades = scores.map((_, yearsBack) => grade - yearsBack);
  const fields = fieldsFor(test, model, grades, year, model?.parts ?? furtherPartsOf(rule));
  const uncut = hasDomains && !model ? domainsWithoutCuts(test, [grade]) : [];
  const needsYear = changesOf(test).length > 0;
  const change = (part: Partial<Entry>): void => {
    setTyped({ ...typed, ...part });
    onEdit();
  };
  const submit = (event: Event): void => {
    event.preventDefault();
    const { cells, cuts: _, ...others } = typed;
    onSubmit({
      ...others,
      year: needsYear ? year : undefined,
      edits: editsFrom(cuts, grade),
      roles: fields.map(([role]) => role),
      scores: cells.map((row) => fields.map(([role]) => row[role] ?? "")),
    });
  };
  const schools = model?.schools.toSorted(compareNames) ?? [];
  return (
    <form class="card" autocomplete="off" onSubmit={submit}>
      <div class="roles">
        {!model && (
          <Select
            label="Test"
            value={test.id}
            choices={BUILT_IN_TESTS.map(({ id, name }) => [id, name])}
            onChange={(id) => change({ test: id, exitRule: undefined, cells: [{}], cuts: {} })}
          />
        )}
        <Select
          label="Grade at the latest test"
          value={String(grade)}
          choices={GRADES}
          onChange={(value) =>
            change({ grade: Number(value), cells: scores.slice(0, Number(value) + 1), cuts: {} })
          }
        />
        {needsYear && (
          <Select
            label="Taken in"
            value={String(year)}
            choices={SPRINGS}
            onChange={(value) => change({ year: Number(value) })}
          />
        )}
        {!model && test.rules && (
          <RuleSelect
            label="Exit rule"
            test={test}
            value={typed.exitRule ?? rule?.id}
            none={test.rules.every(({ state }) => state) ? "Not known" : undefined}
            onChange={(exitRule) => change({ exitRule })}
          />
        )}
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
          <legend>Results in {gradeName(grade - yearsBack)}</legend>
          {fields.map(([role, label]) => (
            <TextField
              key={role}
              label={label}
              value={cells[role] ?? ""}
              maxLength={LONGEST_CELL}
              onChange={(text) => change({ cells: scores.with(yearsBack, { ...cells, [role]: text }) })}
            />
          ))}
        </fieldset>
      ))}
      {uncut.length > 0 && (
        <>
          <p class="quiet">
            Some cut scores for {gradeName(grade)} have no published source. Type the levels from the score
            report. For points needed, type the cuts too.
          </p>
          <Disclosure label="Type the cut scores">
            <div class="roles">
              {uncut.map((domain) => (
                <TextField
                  key={domain}
                  label={`${capitalised(domain)}: lowest scores of levels 2, 3, 4 and 5`}
                  value={cuts[domain] ?? ""}
                  maxLength={LONGEST_CELL}
                  onChange={(text) => change({ cuts: { ...cuts, [domain]: text } })}
                />
              ))}
            </div>
          </Disclosure>
        </>
      )}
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
          <button type="button" onClick={() => change({ cells: [...scores, {}] })}>
            Add the year before
          </button>
        )}
        {scores.length > 1 && (
          <button type="button" onClick={() => change({ cells: scores.slice(0, -1) })}>
            Remove the earliest year
          </button>
        )}
      </div>
    </form>
  );
}
