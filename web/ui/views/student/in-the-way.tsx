import type { VNode } from "preact";
import type { DomainOutlook } from "../../../analysis/forecast/results.ts";
import type { StudentSummary } from "../../../analysis/students/student-table.ts";
import { DOMAINS } from "../../../cohort/cohort.ts";
import { Card } from "../../parts/card.tsx";
import { DataTable } from "../../parts/data-table.tsx";
import { chance } from "../../wording/chances.ts";
import { count, NONE, signed } from "../../wording/numbers.ts";
import { capitalised, domainSentence } from "../../wording/students.ts";

/** `level` is what the exit rule asks of each domain. */
export function InTheWay({ student, level }: { student: StudentSummary; level: number }): VNode | null {
  const domains = student.forecast?.domains;
  const sentence = domainSentence(student);
  if (!domains || !sentence) return null;
  const figure =
    (field: keyof DomainOutlook, word: (value: number) => string) => (domain: (typeof DOMAINS)[number]) => {
      const value = domains[domain]?.[field];
      return typeof value === "number" ? word(value) : domains[domain] ? NONE : "Exempt";
    };
  return (
    <Card title="What stands in the way">
      <p>{sentence}</p>
      <DataTable
        caption="Next spring by domain"
        rows={[...DOMAINS]}
        columns={[
          { heading: "Domain", cell: capitalised },
          level > 1 && { heading: `Chance of level ${level} or more`, cell: figure("chance", chance) },
          {
            heading: "Points needed for level 4",
            cell: figure("pointsNeeded", (points) => (points > 0 ? count(points) : "Reached")),
          },
          {
            heading: "Change expected by next spring",
            cell: figure("expectedGain", (gain) => signed(Math.round(gain))),
          },
        ]}
      />
      <p class="quiet">
        Change is in points from each grade's own level 4 cut, so a minus does not mean that the student will
        forget anything. It is usual after a high score, part of which is luck on the day.
      </p>
    </Card>
  );
}
