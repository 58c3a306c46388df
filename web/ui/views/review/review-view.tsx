import type { VNode } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import type { Grouping } from "../../../analysis/evidence/results.ts";
import {
  BY_CHANCE,
  RESULTS,
  type Review,
  totalOf,
  totalsBy,
  withTotals,
} from "../../../analysis/evidence/review/results.ts";
import { reviewTotalsCsv } from "../../../analysis/evidence/review/tables.ts";
import { capitalised } from "../../../base/wording.ts";
import { Card } from "../../parts/card.tsx";
import { DataTable } from "../../parts/data-table.tsx";
import { Disclosure } from "../../parts/disclosure.tsx";
import { Figures } from "../../parts/figures.tsx";
import { JobProgress } from "../../parts/job-progress.tsx";
import { Pager } from "../../parts/pager.tsx";
import { ViewHeading } from "../../parts/view-heading.tsx";
import { gatherReview } from "../../state/evidence.ts";
import { reviewJob } from "../../state/job.ts";
import type { Results } from "../../state/results.ts";
import { PAGE_SIZE } from "../../state/roster.ts";
import { shownMessage } from "../../wording/messages.ts";
import { count, percent } from "../../wording/numbers.ts";
import { Download } from "../evidence/download.tsx";
import { ReviewedStudents } from "./reviewed-students.tsx";

export function ReviewView({ results }: { results: Results }): VNode {
  const found = results.review.value;
  const { lastYear } = results.report;
  useEffect(() => {
    gatherReview(results);
  }, [results.inputs]);
  return (
    <>
      <ViewHeading title="Review">
        Each student's score in {lastYear === null ? "the last spring" : `spring ${lastYear}`}, beside the
        range that their earlier scores pointed to.
      </ViewHeading>
      {!found && (
        <Card title="Forecasting last spring without its scores">
          <JobProgress job={reviewJob} />
          {reviewJob.progress.value === null && (
            <div class="actions">
              <button type="button" class="primary" onClick={() => gatherReview(results)}>
                Make the review
              </button>
            </div>
          )}
        </Card>
      )}
      {found &&
        ("review" in found ? (
          <>
            <Summary results={results} review={found.review} />
            <ReviewedStudents
              results={results}
              review={found.review}
              about={shownMessage(found.notes.filter((note) => note !== BY_CHANCE).join(" "))}
            />
          </>
        ) : (
          <Card title="There is nothing to review yet">
            <p>{shownMessage(found.reason)}</p>
          </Card>
        ))}
    </>
  );
}

function Summary({ results, review }: { results: Results; review: Review }): VNode {
  const total = useMemo(() => totalOf(review), [review]);
  const judged = total.students - total.withoutRange;
  return (
    <Card title={`Spring ${review.year} beside its forecast`}>
      <Figures
        figures={[
          ...RESULTS.map((result) => ({
            label: `${capitalised(result)} their range`,
            value: count(total[result]),
            detail: `${percent(total[result] / (judged || 1))}, where ${result === "within" ? 80 : 10}% is usual`,
          })),
          total.withoutRange > 0 && {
            label: "Without a range",
            value: count(total.withoutRange),
            detail: "Such as newcomers",
          },
        ]}
      />
      <p>{BY_CHANCE}</p>
      {withTotals(review).map((grouping) => (
        <Disclosure key={grouping.column} label={`Totals by ${grouping.column.toLowerCase()}`}>
          <Totals review={review} grouping={grouping} />
          <div class="actions">
            <Download results={results} what="review totals" csv={() => reviewTotalsCsv(review)} />
          </div>
        </Disclosure>
      ))}
    </Card>
  );
}

function Totals({ review, grouping }: { review: Review; grouping: Grouping }): VNode {
  const totals = useMemo(() => totalsBy(review, grouping), [review, grouping]);
  const [page, turnTo] = useState(0);
  return (
    <>
      <p class="quiet">
        In order of name. A whole year can run high or low, so compare each with everyone. Small groups stray
        far by chance alone.
      </p>
      <DataTable<(typeof totals)[number]>
        caption={`Totals by ${grouping.column}`}
        rows={totals.slice(page * PAGE_SIZE, (page + 1) * PAGE_SIZE)}
        columns={[
          { heading: capitalised(grouping.column), cell: ({ group }) => group },
          { heading: "Students", cell: ({ students }) => count(students) },
          ...RESULTS.map((result) => ({
            heading: capitalised(result),
            cell: (counts: (typeof totals)[number]) => count(counts[result]),
          })),
          { heading: "Without a range", cell: ({ withoutRange }) => count(withoutRange) },
        ]}
      />
      <Pager of="totals" page={page} pages={Math.ceil(totals.length / PAGE_SIZE)} onChange={turnTo} />
    </>
  );
}
