// A child's results on tests that are not modeled.

import type { VNode } from "preact";
import { measureTitle } from "../../../analysis/students/fields.ts";
import { whenTaken } from "../../../analysis/students/other-tests.ts";
import type { StudentSummary } from "../../../analysis/students/student-table.ts";
import { DOMAINS, gradeLabel } from "../../../cohort/cohort.ts";
import type { OtherResult } from "../../../cohort/other-results.ts";
import { type Column, DataTable } from "../../parts/data-table.tsx";
import { NONE } from "../../wording/numbers.ts";

/** The latest result of a child who has no other is at the top of the page already. */
export function OtherTests({ student: { otherResults, tests } }: { student: StudentSummary }): VNode | null {
  if (otherResults.length <= (tests > 0 ? 0 : 1)) return null;
  const column = (
    heading: string,
    cellOf: (result: OtherResult) => string | number | null,
  ): Column<OtherResult> | false =>
    otherResults.some((result) => cellOf(result) !== null) && {
      heading,
      cell: (result) => cellOf(result) ?? NONE,
    };
  const title = tests > 0 ? "Other tests" : "Every test";
  return (
    <section class="card other-tests">
      <h2>
        {title} <span>As reported. Different tests and scales cannot be compared</span>
      </h2>
      <DataTable
        caption={title}
        rows={otherResults}
        columns={[
          column("Test", ({ test }) => test),
          column("Year", whenTaken),
          column("Grade", ({ grade }) => (grade === null ? null : gradeLabel(grade))),
          column("Level", ({ level }) => level),
          column("Score", ({ score }) => score),
          ...DOMAINS.map((domain, at) =>
            column(measureTitle(domain), ({ domainLevels }) => domainLevels[at]),
          ),
        ]}
      />
    </section>
  );
}
