import type { VNode } from "preact";
import { measureTitle } from "../../../analysis/students/fields.ts";
import { indices } from "../../../base/arrays.ts";
import { DOMAINS, gradeLabel, LAST_GRADE, type Part } from "../../../cohort/cohort.ts";
import { staffRoutesOf } from "../../../standards/standard.ts";
import {
  type Condition,
  levelsOf,
  type Requirement,
  type Route,
  type TestDefinition,
} from "../../../standards/test-definition.ts";
import { levelChoices } from "../../parts/rule-select.tsx";
import { type Choice, Select } from "../../parts/select.tsx";

interface EditorProps {
  test: TestDefinition;
  /** Those that the files give. */
  parts: Part[];
  rule: Requirement;
  onChange(rule: Requirement): void;
}

type Subject = Omit<Condition, "level">;

const GRADES = indices(LAST_GRADE + 1).map((grade): Choice => [String(grade), gradeLabel(grade)]);
const keyOf = ({ of, count = of.length }: Subject): string => `${of.join()} ${count}`;

function subjectsFor(parts: Part[]): [Subject, string][] {
  const counts = DOMAINS.every((domain) => parts.includes(domain)) ? [4, 3, 2, 1] : [];
  return [
    [{ of: ["score"] }, "Overall"],
    ...parts.map((part): [Subject, string] => [{ of: [part] }, measureTitle(part)]),
    ...counts.map((count): [Subject, string] => [
      { of: [...DOMAINS], count },
      count === DOMAINS.length ? "All four domains" : `${count} of the four domains`,
    ]),
  ];
}

function RouteFields({
  test,
  parts,
  route,
  onChange,
}: Pick<EditorProps, "test" | "parts"> & { route: Route; onChange(route: Route): void }): VNode {
  const { conditions, grades: [first, last] = [0, LAST_GRADE] } = route;
  const subjects = subjectsFor(parts);
  const levelsFor = ({ of }: Subject) => levelsOf(test, of[0]);
  const put = (at: number, subject: Subject, level: number): void => {
    const condition = { ...subject, level: Math.min(level, levelsFor(subject)?.highest ?? level) };
    onChange({ ...route, conditions: conditions.toSpliced(at, 1, condition) });
  };
  const setGrades = (low: number, high: number): void =>
    onChange({ ...route, grades: low === 0 && high === LAST_GRADE ? undefined : [low, high] });
  return (
    <>
      {conditions.map(({ level, ...subject }, at) => (
        <div key={at} class="toolbar">
          <Select
            label={at === 0 ? "Score" : "And"}
            value={keyOf(subject)}
            choices={subjects.map(([one, name]) => [keyOf(one), name])}
            onChange={(key) => put(at, subjects.find(([one]) => keyOf(one) === key)?.[0] ?? subject, level)}
          />
          <Select
            label="At least level"
            value={String(level)}
            choices={levelChoices({ levels: levelsFor(subject) }, 2)}
            onChange={(chosen) => put(at, subject, Number(chosen))}
          />
          {conditions.length > 1 && (
            <button
              type="button"
              class="link"
              onClick={() => onChange({ ...route, conditions: conditions.toSpliced(at, 1) })}
            >
              Remove this condition
            </button>
          )}
        </div>
      ))}
      <div class="toolbar">
        <Select
          label="From grade"
          value={String(first)}
          choices={GRADES}
          onChange={(grade) => setGrades(Number(grade), Math.max(last, Number(grade)))}
        />
        <Select
          label="To grade"
          value={String(last)}
          choices={GRADES}
          onChange={(grade) => setGrades(Math.min(first, Number(grade)), Number(grade))}
        />
        {parts.length > 0 && (
          <button
            type="button"
            class="link"
            onClick={() => put(conditions.length, { of: [parts[0]] }, conditions[0].level)}
          >
            Add a condition
          </button>
        )}
      </div>
    </>
  );
}

function RouteList({
  test,
  parts,
  routes,
  legends: [first, later],
  fewest,
  onChange,
}: Pick<EditorProps, "test" | "parts"> & {
  routes: Route[];
  legends: [first: string, later: string];
  fewest: number;
  onChange(routes: Route[]): void;
}): VNode {
  return (
    <>
      {routes.map((route, at) => (
        <fieldset key={at} class="route stack">
          <legend>{at === 0 ? first : later}</legend>
          <RouteFields
            test={test}
            parts={parts}
            route={route}
            onChange={(changed) => onChange(routes.with(at, changed))}
          />
          {routes.length > fewest && (
            <p>
              <button type="button" class="link" onClick={() => onChange(routes.toSpliced(at, 1))}>
                Remove this route
              </button>
            </p>
          )}
        </fieldset>
      ))}
    </>
  );
}

export function RuleEditor({ test, parts, rule, onChange }: EditorProps): VNode {
  const { routes } = rule;
  const staffRoutes = staffRoutesOf(rule);
  const setRoutes = (changed: Route[]): void => onChange({ ...rule, routes: changed });
  const setStaffRoutes = (changed: Route[]): void =>
    onChange({ ...rule, staffDecideFrom: undefined, staffRoutes: changed.length > 0 ? changed : undefined });
  const last = routes[routes.length - 1];
  return (
    <div class="stack">
      <RouteList
        test={test}
        parts={parts}
        routes={routes}
        legends={["A student exits with", "Or with"]}
        fewest={1}
        onChange={setRoutes}
      />
      <RouteList
        test={test}
        parts={parts}
        routes={staffRoutes}
        legends={["Staff may exit a student with", "Or staff may with"]}
        fewest={0}
        onChange={setStaffRoutes}
      />
      <div class="toolbar">
        <button type="button" onClick={() => setRoutes([...routes, last])}>
          Add another route to exit
        </button>
        <button type="button" onClick={() => setStaffRoutes([...staffRoutes, staffRoutes.at(-1) ?? last])}>
          Add a route that staff decide
        </button>
      </div>
    </div>
  );
}
