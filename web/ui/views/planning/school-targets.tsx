import type { VNode } from "preact";
import type { SchoolTargets } from "../../../analysis/targets/schools.ts";
import { Card } from "../../parts/card.tsx";
import { SchoolTable } from "../../parts/school-table.tsx";
import { useAnswer } from "../../state/planning.ts";
import type { Results } from "../../state/results.ts";
import { count, NONE } from "../../wording/numbers.ts";
import { targetRuleSentence } from "../../wording/targets.ts";

const YEARS_SHOWN = 4;
const SCHOOLS_PER_PAGE = 8;

const percent = (share: number): string => `${Math.round(100 * share)}%`;

function Share({ share, detail }: { share: number; detail: string }): VNode {
  return (
    <>
      {percent(share)}
      <span class="quiet id">{detail}</span>
    </>
  );
}

export function SchoolTargetsCard({
  results,
  school,
}: {
  results: Results;
  school: string | null;
}): VNode | null {
  const answer = useAnswer(results, null, () => results.worker.service.schoolTargets());
  const schools = answer && "value" in answer ? answer.value : [];
  if (schools.length === 0) return null;
  const [{ past, expected: coming }] = schools;
  return (
    <Card title="Yearly targets met">
      <SchoolTable<SchoolTargets>
        key={school}
        caption="The share who met their targets, by school"
        perPage={SCHOOLS_PER_PAGE}
        rows={schools.filter((row) => school === null || row.school === school)}
        columns={[
          { heading: "School", cell: (row) => row.school ?? <strong>All</strong> },
          ...past.slice(-YEARS_SHOWN).map(({ year }) => ({
            heading: year === null ? "So far" : `Spring ${year}`,
            cell(row: SchoolTargets) {
              const own = row.past.find((one) => one.year === year);
              return own ? (
                <Share share={own.share} detail={`${count(own.met)} of ${count(own.students)}`} />
              ) : (
                NONE
              );
            },
          })),
          coming !== null && {
            heading: `Expected ${coming.year === null ? "next spring" : `in ${coming.year}`}`,
            cell: ({ expected }) =>
              expected ? (
                <Share
                  share={expected.share.estimate}
                  detail={`${percent(expected.share.low)} to ${percent(expected.share.high)}, of ${count(expected.students)}`}
                />
              ) : (
                NONE
              ),
          },
        ]}
      />
      <p class="quiet">
        {targetRuleSentence(results.report)} The Students view sets the rule.
        {coming && " A range allows for chance and for an unusual year, and is meant to hold 8 times in 10."}{" "}
        Schools serve different students, so these shares do not rank them.
      </p>
    </Card>
  );
}
