import type { VNode } from "preact";
import { countOf } from "../../../base/wording.ts";
import { enrolledStudents } from "../../../cohort/enrollment.ts";
import { kindOf } from "../../../standards/kinds.ts";
import { Folded } from "../../parts/card.tsx";
import { SchoolSelect } from "../../parts/school-select.tsx";
import { ViewHeading } from "../../parts/view-heading.tsx";
import { choices } from "../../state/choices.ts";
import { kept } from "../../state/kept.ts";
import type { Results } from "../../state/results.ts";
import { ClassOnlyNotice } from "../model/model-notice.tsx";
import { AwaitingNotice } from "../students/standing-notices.tsx";
import { ExitsByGrade } from "./exits-by-grade.tsx";
import { Growth } from "./growth.tsx";
import { HowLong } from "./how-long.tsx";
import { HowMany } from "./how-many.tsx";
import { RuleComparisonCard } from "./rule-comparison.tsx";
import { ScoresByGrade } from "./scores-by-grade.tsx";
import { SharedTables } from "./shared-tables.tsx";
import { WhatIfLevelCard } from "./what-if-level.tsx";
import { WhoExits } from "./who-exits.tsx";

function WhatIf({ results }: { results: Results }): VNode | null {
  const { savedModel, noForecasts, lastYear, test, whatIf } = results.report;
  const hasRuleInLevels = !savedModel && !noForecasts && lastYear !== null && (test.rule ?? whatIf);
  const cards = { overall: hasRuleInLevels && WhatIfLevelCard, profile: RuleComparisonCard, rating: null };
  const Supposing = cards[kindOf(test).name];
  if (!Supposing) return null;
  return (
    <Folded gist="What if exit went by it in coming springs?" startsOpen={whatIf !== null}>
      <Supposing results={results} />
    </Folded>
  );
}

export function DistrictView({ results }: { results: Results }): VNode {
  const { report, roster, scale } = results;
  const [chosen, setChosen] = kept(results, "district's school", "");
  const scope = { results, school: chosen || null };
  const { students } = report;
  const current = enrolledStudents(students).length + students.entries - students.count;
  return (
    <>
      <div class="spread">
        <ViewHeading title={choices.value.districtName.trim() || "District"}>
          {countOf(current, "English learner")} now, in all schools. This view is for staff, and hides no
          small group.
        </ViewHeading>
        {roster.schools.length > 1 && (
          <SchoolSelect schools={roster.schools} value={chosen} onChange={setChosen} />
        )}
      </div>
      <AwaitingNotice report={report} />
      <ClassOnlyNotice report={report} />
      <div class="questions" key={chosen}>
        <Growth {...scope} />
        <WhoExits {...scope} />
        <HowMany {...scope} />
        <HowLong {...scope} />
      </div>
      <div class="folds">
        <WhatIf results={results} />
        <Folded gist="All schools, beside the exit score">
          <ScoresByGrade grades={report.grades} spring={report.lastYear} scale={scale} />
        </Folded>
        <ExitsByGrade results={results} />
        <Folded gist="No names and no small groups">
          <SharedTables results={results} />
        </Folded>
      </div>
    </>
  );
}
