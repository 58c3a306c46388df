import type { VNode } from "preact";
import { indices } from "../../../base/arrays.ts";
import type { ClassFault } from "../../../io/class/class-tables.ts";
import {
  isFilled,
  MEASURES,
  MOST_STUDENTS,
  measuresAsked,
  resultKey,
  schoolYearOf,
  springsOf,
  type TypedClass,
  titleOf,
} from "../../../io/class/typed-class.ts";
import type { TestDefinition } from "../../../standards/test-definition.ts";
import { addOwnFiles, pastedFile } from "../../state/add-files.ts";
import { changeClass, classNeeds, typedClass } from "../../state/typed-class.ts";

const FEWEST_ROWS = 6;
const LONGEST_CELL = 60;
const STEPS: Record<string, number> = { Enter: 1, ArrowDown: 1, ArrowUp: -1 };

interface Column {
  key: string;
  heading: string;
  /** Without the headings above it. */
  label: string;
}

interface Group {
  heading: string;
  columns: Column[];
}

function groupsOf(typed: TypedClass, test: TestDefinition): Group[] {
  const needs = classNeeds.value;
  const plain = (key: string, heading = key): Column => ({ key, heading, label: heading });
  const results = springsOf(typed).map((spring): Group => {
    const asked = measuresAsked(test, spring === typed.spring, needs);
    const shown = MEASURES.filter(
      (measure) => asked.includes(measure) || typed.students.some((one) => resultKey(measure, spring) in one),
    );
    return {
      heading: `Spring ${spring}`,
      columns: shown.map((measure) => ({ ...plain(resultKey(measure, spring)), heading: titleOf(measure) })),
    };
  });
  const optional = [plain("began", "Began in grade"), ...needs.covariates.map((name) => plain(name))];
  return [
    {
      heading: `School year ${schoolYearOf(typed.spring + 1)}`,
      columns: [plain("name", "Name"), plain("grade", "Grade")],
    },
    ...results,
    { heading: "As a learner", columns: optional },
  ];
}

/** From that cell rightward and downward. */
function fill(first: number, keys: string[], rows: string[][]): void {
  const { students } = typedClass.value;
  const cellsOf = (at: number) => (rows[at - first] ?? []).map((cell, column) => [keys[column], cell]);
  changeClass({
    students: indices(Math.max(students.length, first + rows.length)).map((at) => ({
      ...students[at],
      ...Object.fromEntries(cellsOf(at)),
    })),
  });
}

/** Cells with a header row, or too many for the grid, are read as a file. */
function paste(event: ClipboardEvent, student: number, keys: string[]): void {
  const text = event.clipboardData?.getData("text/plain").replace(/[\r\n]+$/, "") ?? "";
  const rows = text.split(/\r?\n/).map((line) => line.split("\t"));
  if (rows.flat().length === 1) return;
  event.preventDefault();
  const hasHeader = rows[0].some((cell) => /\b(name|student|grade)$/i.test(cell.trim()));
  const fits = student + rows.length <= MOST_STUDENTS && rows.every(({ length }) => length <= keys.length);
  if (fits && !hasHeader) fill(student, keys, rows);
  else addOwnFiles(pastedFile(text));
}

export const cellId = (student: number, key: string): string => `cell-${student}-${encodeURIComponent(key)}`;

function remove(student: number): void {
  changeClass({ students: typedClass.value.students.toSpliced(student, 1) });
  document.getElementById(cellId(student, "name"))?.focus();
}

export function ClassGrid({ test, faults }: { test: TestDefinition; faults: ClassFault[] }): VNode {
  const typed = typedClass.value;
  const groups = groupsOf(typed, test);
  const columns = groups.flatMap((group) => group.columns);
  const keys = columns.map(({ key }) => key);
  const rows = Math.max(
    FEWEST_ROWS,
    Math.min(MOST_STUDENTS, typed.students.findLastIndex(isFilled) + 2),
    typed.students.length,
  );
  const look = (key: string) =>
    groups.some((group) => group.columns[0].key === key) ? "opens-group" : undefined;
  const move = (event: KeyboardEvent, student: number, key: string): void => {
    if (!(event.key in STEPS)) return;
    event.preventDefault();
    // Enter ends a student, as it ends a line.
    document
      .getElementById(cellId(student + STEPS[event.key], event.key === "Enter" ? "name" : key))
      ?.focus();
  };
  return (
    <div class="table-scroll">
      <table class="class-grid" aria-label="Your class">
        <thead>
          <tr>
            {groups.map(({ heading, columns: own }) => (
              <th key={heading} scope="colgroup" colSpan={own.length} class="opens-group">
                {heading}
              </th>
            ))}
            <td rowSpan={2} />
          </tr>
          <tr>
            {columns.map(({ key, heading }) => (
              <th key={key} scope="col" class={look(key)}>
                {heading}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {indices(rows).map((student) => (
            <tr key={student}>
              {columns.map(({ key, label }, at) => (
                <td key={key} class={look(key)}>
                  {/* Autocomplete would store a child in the browser, and some send text away to check its spelling. */}
                  <input
                    id={cellId(student, key)}
                    type="text"
                    autocomplete="off"
                    spellcheck={false}
                    maxLength={LONGEST_CELL}
                    aria-label={`${label}, student ${student + 1}`}
                    aria-invalid={faults.some((fault) => fault.student === student && fault.key === key)}
                    value={typed.students[student]?.[key] ?? ""}
                    onInput={({ currentTarget }) => fill(student, [key], [[currentTarget.value]])}
                    onPaste={(event) => paste(event, student, keys.slice(at))}
                    onKeyDown={(event) => move(event, student, key)}
                  />
                </td>
              ))}
              <td>
                {isFilled(typed.students[student] ?? {}) && (
                  <button
                    type="button"
                    class="link"
                    aria-label={`Remove student ${student + 1}`}
                    onClick={() => remove(student)}
                  >
                    Remove
                  </button>
                )}
              </td>
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
