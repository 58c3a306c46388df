import type { VNode } from "preact";
import { SMALLEST_GROUP } from "../../../base/privacy.ts";
import { Card } from "../../parts/card.tsx";
import { SchoolSelect } from "../../parts/school-select.tsx";
import { type Choice, Select } from "../../parts/select.tsx";
import { ViewHeading } from "../../parts/view-heading.tsx";
import { choices, choose } from "../../state/choices.ts";
import { downloadSummary } from "../../state/downloads.ts";
import { kept } from "../../state/kept.ts";
import type { Results } from "../../state/results.ts";
import { goTo } from "../../state/route.ts";
import { ClassOnlyNotice } from "../model/model-notice.tsx";
import { AwaitingNotice } from "../students/standing-notices.tsx";
import { CaseloadCard } from "./caseload.tsx";
import { ComingYears } from "./coming-years.tsx";
import { LongTerm } from "./long-term.tsx";
import { Medians } from "./medians.tsx";
import { SchoolTargetsCard } from "./school-targets.tsx";
import { ThisYear } from "./this-year.tsx";

const GROUP_SIZES = [SMALLEST_GROUP, 15, 20, 30].map((size): Choice => [String(size), `${size} students`]);

const CSV_FILES = [
  ["exits", "Expected exits as CSV"],
  ["proficient", "Share proficient as CSV"],
  ["medians", "Time to exit as CSV"],
  ["caseload", "Caseload as CSV"],
  ["caseload-levels", "Caseload by level as CSV"],
] as const;

function Summaries({ results }: { results: Results }): VNode {
  const onChoice = (size: string): void => {
    choose({ smallestGroup: Number(size) });
  };
  return (
    <Card title="Summaries to share">
      <p>
        These name no student. Small grades and schools are merged, and counts are given in bands of five, so
        they can be shared together. The tables on this screen are exact, and are not for sharing.
      </p>
      <div class="toolbar">
        <Select
          label="Merge groups under"
          value={String(choices.value.smallestGroup)}
          choices={GROUP_SIZES}
          onChange={onChoice}
        />
        <button type="button" onClick={() => downloadSummary(results, "planning")}>
          Download all for Excel
        </button>
      </div>
      <div class="actions">
        {CSV_FILES.map(([kind, label]) => (
          <button key={kind} type="button" class="link" onClick={() => downloadSummary(results, kind)}>
            {label}
          </button>
        ))}
      </div>
    </Card>
  );
}

export function PlanningView({ results }: { results: Results }): VNode {
  const { report, roster } = results;
  const [chosen, setChosen] = kept(results, "planning school", "");
  const school = chosen || null;
  return (
    <>
      <div class="spread">
        <ViewHeading title="Planning">
          What this year showed, and what to expect in the next three.
        </ViewHeading>
        <div class="toolbar">
          {roster.schools.length > 1 && (
            <SchoolSelect schools={roster.schools} value={chosen} onChange={setChosen} />
          )}
          {report.lastYear !== null && (
            <button type="button" onClick={() => goTo({ view: "report" })}>
              District report
            </button>
          )}
        </div>
      </div>
      <AwaitingNotice report={report} />
      <SchoolTargetsCard results={results} school={school} />
      <CaseloadCard results={results} school={school} />
      <ComingYears key={chosen} report={report} school={school} />
      <ThisYear report={report} school={school} />
      <LongTerm results={results} school={school} />
      <ClassOnlyNotice report={report} />
      <Medians groups={report.planning.medians} hasDomains={report.hasDomains} />
      <Summaries results={results} />
    </>
  );
}
