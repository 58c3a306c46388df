// What is known of a child with no result of the test in use.

import type { VNode } from "preact";
import type { Report } from "../../../analysis/planning/results.ts";
import { measureTitle } from "../../../analysis/students/fields.ts";
import { outcomeWords, whenTaken } from "../../../analysis/students/other-tests.ts";
import type { StudentSummary } from "../../../analysis/students/student-table.ts";
import { capitalised } from "../../../base/wording.ts";
import { hasAnnualResult, type OtherResult } from "../../../cohort/other-results.ts";
import { DOMAINS } from "../../../standards/test-definition.ts";
import { STATE_WORDS, whyNoForecast } from "../../wording/students.ts";
import { Fact } from "./fact.tsx";

function LatestOther({ result }: { result: OtherResult | undefined }): VNode {
  if (!result)
    return (
      <Fact title="Latest test" value="None yet" lines={["The files have no result for this student."]} />
    );
  const { kind, test, level, score: points, domainLevels } = result;
  const isScreener = kind === "screener";
  return (
    <Fact
      title={isScreener ? "Starting point" : "Latest test"}
      when={[test, whenTaken(result)].filter(Boolean).join(", ")}
      value={
        level === null && points === null && domainLevels.some(Boolean)
          ? "No overall level"
          : capitalised(outcomeWords(result))
      }
      lines={[
        level !== null && points !== null && `Score ${points}`,
        isScreener && "From the screener, which is shorter than the yearly test.",
      ]}
    />
  );
}

function OtherDomains({ result }: { result: OtherResult | undefined }): VNode | null {
  if (!result?.domainLevels.some(Boolean)) return null;
  return (
    <ul class="parts">
      {DOMAINS.map((domain, at) => (
        <li key={domain}>
          <h2>{measureTitle(domain)}</h2>
          <p>
            <strong>{result.domainLevels[at] ?? STATE_WORDS.blank}</strong>
          </p>
        </li>
      ))}
    </ul>
  );
}

export function NewcomerFacts({ report, student }: { report: Report; student: StudentSummary }): VNode {
  const latest = student.otherResults.at(-1);
  const reason = hasAnnualResult(student.otherResults)
    ? whyNoForecast(student, report)
    : "A target and a forecast follow the first yearly test.";
  return (
    <>
      <div class="student-facts">
        <LatestOther result={latest} />
        <Fact title="Exit" value="No forecast" lines={[reason]} />
      </div>
      <OtherDomains result={latest} />
    </>
  );
}
