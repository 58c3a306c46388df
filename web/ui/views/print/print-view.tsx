import { signal } from "@preact/signals";
import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { StudentDetail } from "../../../analysis/report/results.ts";
import { countOf } from "../../../base/wording.ts";
import { type Choice, Select } from "../../parts/select.tsx";
import { ViewHeading } from "../../parts/view-heading.tsx";
import { reportFailure } from "../../state/failure.ts";
import { namesHidden } from "../../state/preferences.ts";
import type { Results } from "../../state/results.ts";
import { goTo } from "../../state/route.ts";
import { count } from "../../wording/numbers.ts";
import { FamilySheet } from "./family-sheet.tsx";
import { StaffSheet } from "./staff-sheet.tsx";

/** More than a caseload, and few enough for a browser to lay out. */
const MOST_STUDENTS = 200;

const VERSIONS = { staff: ["staff"], en: ["en"], es: ["es"], both: ["en", "es"] } as const;
type Version = keyof typeof VERSIONS;

const CHOICES: Choice<Version>[] = [
  ["staff", "For teachers"],
  ["en", "For families, in English"],
  ["es", "For families, in Spanish"],
  ["both", "For families, in both"],
];

const version = signal<Version>("staff");

function useDetails({ worker }: Results, students: Int32Array): StudentDetail[] | null {
  const [loaded, setLoaded] = useState<{ students: Int32Array; details: StudentDetail[] } | null>(null);
  useEffect(() => {
    if (students.length > MOST_STUDENTS) return;
    Promise.all(Array.from(students, (index) => worker.service.student(index))).then(
      (details) => setLoaded({ students, details }),
      reportFailure,
    );
  }, [worker, students]);
  return loaded?.students === students ? loaded.details : null;
}

/** `students` point into the report's. */
export function PrintView({ results, students }: { results: Results; students: Int32Array }): VNode {
  const details = useDetails(results, students);
  const kinds = VERSIONS[version.value];
  const tooMany = students.length > MOST_STUDENTS;
  const printNow = (): void => {
    print();
  };
  const choose = (chosen: Version): void => {
    version.value = chosen;
  };
  return (
    <>
      <div class="stack screen-only">
        <p>
          <button type="button" class="link" onClick={() => goTo({ view: "students" })}>
            <span aria-hidden="true">← </span>Back to students
          </button>
        </p>
        <ViewHeading title="Print">
          {tooMany
            ? `The list has ${count(students.length)} students, and ${MOST_STUDENTS} can be printed at a time. Go back and choose a school or a grade.`
            : `${countOf(students.length * kinds.length, "page")} for ${countOf(students.length, "student")}, on Letter or A4. No page names another child.`}
        </ViewHeading>
        {!tooMany && (
          <div class="toolbar">
            <Select label="Version" value={version.value} choices={CHOICES} onChange={choose} />
            <button
              type="button"
              class="primary"
              aria-disabled={!details}
              onClick={() => details && printNow()}
            >
              Print
            </button>
          </div>
        )}
        {details && (
          <p class="quiet">
            {version.value === "both"
              ? "Printed on both sides, each family gets one sheet. "
              : "Print on one side only, so that no sheet holds two children. "}
            {version.value !== "staff" &&
              version.value !== "en" &&
              "The Spanish was written by a language model. Have a fluent speaker read it before it goes home."}
          </p>
        )}
        {namesHidden.value && <p class="notice">Names are hidden, so these pages will print without them.</p>}
        <p role="status" class={details ? "visually-hidden" : undefined}>
          {details ? "The pages are ready." : !tooMany && "Preparing the pages…"}
        </p>
      </div>
      <div class="sheets">
        {details?.flatMap((detail, at) =>
          kinds.map((kind) => {
            const sheet = { report: results.report, detail, index: students[at] };
            const key = `${students[at]} ${kind}`;
            return kind === "staff" ? (
              <StaffSheet key={key} {...sheet} scale={results.scale} />
            ) : (
              <FamilySheet key={key} {...sheet} language={kind} />
            );
          }),
        )}
      </div>
    </>
  );
}
