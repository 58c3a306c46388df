import type { VNode } from "preact";
import type { Report } from "../../../analysis/planning/results.ts";
import type { StudentSummary } from "../../../analysis/students/student-table.ts";
import { Card } from "../../parts/card.tsx";
import { targetRuleSentence, targetSentences } from "../../wording/targets.ts";

function mayCountLate({ students }: Report, { yearsClassified, tests }: StudentSummary): boolean {
  return students.targets?.about.countsFromFirst === true && (yearsClassified ?? Infinity) > tests;
}

export function TargetCard({ report, student }: { report: Report; student: StudentSummary }): VNode | null {
  const sentences = targetSentences(report, student);
  const reason = student.target?.reason;
  if (!sentences && !reason) return null;
  return (
    <Card title="This year's target">
      <p>
        {sentences && <strong>{sentences.goal}</strong>} {sentences?.rest ?? `There is none. ${reason}`}
      </p>
      {sentences && (
        <p class="quiet">
          {targetRuleSentence(report)}{" "}
          {mayCountLate(report, student) &&
            "This one counts from the first test in the files. If the student had earlier ones, the state's target differs."}
        </p>
      )}
    </Card>
  );
}
