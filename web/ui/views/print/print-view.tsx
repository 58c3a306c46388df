import { signal } from "@preact/signals";
import type { VNode } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import type { StudentDetail } from "../../../analysis/students/results.ts";
import { countOf } from "../../../base/wording.ts";
import { type Choice, Select } from "../../parts/select.tsx";
import { ViewHeading } from "../../parts/view-heading.tsx";
import { reportFailure } from "../../state/failure.ts";
import { namesHidden } from "../../state/preferences.ts";
import type { Results } from "../../state/results.ts";
import { goTo } from "../../state/route.ts";
import { standInsOf } from "../../state/stand-ins.ts";
import { count } from "../../wording/numbers.ts";
import {
  FAMILY_VERSIONS,
  FamilyOptions,
  FamilySheets,
  type FamilyVersion,
  MOST_FAMILIES,
  pagesEach,
  useFamilies,
} from "./family-pages.tsx";
import { StaffSheet } from "./staff-sheet.tsx";

/** More than a caseload, and few enough for a browser to lay out. */
const MOST_STUDENTS = 200;

type Version = "staff" | FamilyVersion;

const CHOICES: Choice<Version>[] = [["staff", "For teachers"], ...FAMILY_VERSIONS];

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

/** The batch may have been chosen while names were shown, and their order would give them away. */
function useOrder({ report }: Results, chosen: Int32Array): Int32Array {
  const isHidden = namesHidden.value;
  return useMemo(() => {
    if (!isHidden) return chosen;
    const { place } = standInsOf(report.students);
    return chosen.toSorted((a, b) => place[a] - place[b]);
  }, [report, chosen, isHidden]);
}

/** `students` point into the report's. */
export function PrintView({ results, students: chosen }: { results: Results; students: Int32Array }): VNode {
  const students = useOrder(results, chosen);
  const details = useDetails(results, students);
  const families = useFamilies(results);
  const kind = version.value;
  const [sides, most] = kind === "staff" ? [1, MOST_STUDENTS] : [pagesEach(kind), MOST_FAMILIES];
  const tooMany = students.length > most;
  const batch = kind !== "staff" && families && { families, students, version: kind };
  const isReady = !tooMany && Boolean(kind === "staff" ? details : batch);
  const printNow = (): void => {
    print();
  };
  const choose = (picked: Version): void => {
    version.value = picked;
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
            ? `The list has ${count(students.length)} students, and ${count(most)} of these pages can be printed at a time. ${kind === "staff" ? `For families it is ${count(MOST_FAMILIES)}. ` : ""}Go back and choose a school or a grade.`
            : `${countOf(students.length * sides, "page")} for ${countOf(students.length, "student")}, on Letter or A4. No page names another child.`}
        </ViewHeading>
        <div class="toolbar">
          <Select label="Version" value={version.value} choices={CHOICES} onChange={choose} />
          <button
            type="button"
            class="primary"
            aria-disabled={!isReady}
            onClick={() => isReady && printNow()}
          >
            Print
          </button>
        </div>
        {batch && <FamilyOptions results={results} {...batch} />}
        {isReady && (
          <p class="quiet">
            {sides === 2
              ? "Printed on both sides, each family gets one sheet. "
              : "Print on one side only, so that no sheet holds two children. "}
          </p>
        )}
        {namesHidden.value && <p class="notice">Names are hidden, so these pages will print without them.</p>}
        <p role="status" class={isReady ? "visually-hidden" : undefined}>
          {isReady ? "The pages are ready." : !tooMany && "Preparing the pages…"}
        </p>
      </div>
      <div class="sheets">
        {kind === "staff" &&
          details?.map((detail, at) => (
            <StaffSheet
              key={students[at]}
              report={results.report}
              detail={detail}
              index={students[at]}
              scale={results.scale}
            />
          ))}
        {batch && !tooMany && <FamilySheets {...batch} />}
      </div>
    </>
  );
}
