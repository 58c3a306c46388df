import type { VNode } from "preact";
import type { Report } from "../../../analysis/planning/results.ts";
import { expectedOf } from "../../../analysis/students/class-totals.ts";
import { count } from "../../wording/numbers.ts";

const about = (expected: number): string => (expected < 0.5 ? "few or none" : `about ${count(expected)}`);

/** What the chances of these students add up to. */
export function ClassSentence({ report, entries }: { report: Report; entries: ArrayLike<number> }): VNode {
  const { forecast, exits, aimed, targetsMet } = expectedOf(report.students, entries);
  const all = entries.length;
  if (all === 0) return <>No student matches.</>;
  if (all === 1 || forecast === 0) return <>{all === 1 ? "One student" : `${count(all)} students`}.</>;
  const lead = `Of these ${count(all)} students,${forecast < all ? ` ${count(forecast)} ${forecast === 1 ? "has" : "have"} a forecast:` : ""}`;
  if (aimed === 0)
    return (
      <>
        {lead} <strong>{about(exits)} should exit in spring</strong>.
      </>
    );
  return (
    <>
      {lead} <strong>{about(targetsMet)} should meet this year's target</strong>
      {aimed < forecast && ` (${count(aimed)} have one)`}, and {about(exits)} should exit in spring.
    </>
  );
}
