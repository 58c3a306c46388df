import type { VNode } from "preact";
import { changePhrase } from "../../../analysis/families/phrases.ts";
import { domainToWorkOn } from "../../../analysis/students/domain-to-work-on.ts";
import type { LatestResult } from "../../../analysis/students/latest-results.ts";
import type { AboutTest } from "../../../analysis/students/results.ts";
import type { StudentSummary } from "../../../analysis/students/student-table.ts";
import { DOMAINS } from "../../../cohort/cohort.ts";
import { isEnrolled } from "../../../cohort/enrollment.ts";
import { levelsOf, type ScoreName } from "../../../standards/test-definition.ts";
import { Card } from "../../parts/card.tsx";
import { LevelMeter } from "../../parts/level-meter.tsx";
import { levelName, partTitle, pointsPhrase, shownLevel } from "../../wording/levels.ts";
import { score } from "../../wording/numbers.ts";
import { SCORE_STATES, springName } from "../../wording/students.ts";

function Result({
  test,
  of,
  result,
  isCurrent,
}: {
  test: AboutTest;
  of: ScoreName;
  result: LatestResult;
  isCurrent: boolean;
}): VNode {
  const { level, change, state } = result;
  const name = level === null ? null : levelName(test, of, level);
  const facts = [name, result.score !== null && `${name ? "score" : "Score"} ${score(result.score)}`].filter(
    Boolean,
  );
  const points = isCurrent && pointsPhrase(test, of, result);
  return (
    <>
      {level !== null && (
        <>
          <p class="value">Level {shownLevel(test, of, level)}</p>
          <LevelMeter level={level} highest={levelsOf(test, of)?.highest} />
        </>
      )}
      {level === null && state !== "scored" && <p class="value">{SCORE_STATES[state].words}</p>}
      {facts.length > 0 && <p class={level === null ? "value" : "quiet"}>{facts.join(", ")}</p>}
      {change !== null && <p class="quiet">{changePhrase(change)}</p>}
      {points && <p>{points}</p>}
    </>
  );
}

/** For a test that is judged by its overall score. */
export function LevelsCard({ test, student }: { test: AboutTest; student: StudentSummary }): VNode | null {
  const { results, forecast } = student;
  if (!results) return null;
  const isCurrent = isEnrolled(student.standing);
  const focus = isCurrent && domainToWorkOn(student);
  const expected = focus && forecast?.domains?.[focus]?.expectedLevel;
  const item = (of: ScoreName, result: LatestResult | undefined) =>
    result && (
      <li key={of}>
        <h3>{of === "score" ? "Overall" : partTitle(of)}</h3>
        <Result test={test} of={of} result={result} isCurrent={isCurrent} />
      </li>
    );
  const composites = test.parts.filter((part) => !DOMAINS.some((domain) => domain === part));
  return (
    <Card title={`${test.name || "Latest test"}, ${springName(student)}`}>
      {(test.rule || focus) && (
        <p>
          {test.rule && `Exit takes ${test.rule}. `}
          {results.isForStaff && isCurrent && "At this level, staff may decide on exit. "}
          {focus && (
            <>
              The domain to work on is <strong>{focus}</strong>
              {expected
                ? `: going by all of this student's tests, it may be near ${shownLevel(test, focus, expected)} next spring, by that spring's and grade's levels.`
                : "."}
            </>
          )}
        </p>
      )}
      <ul class="domains">
        {item("score", results.overall)}
        {composites.map((part) => item(part, results.parts[part]))}
      </ul>
      {composites.length < test.parts.length && (
        <ul class="domains">{DOMAINS.map((domain) => item(domain, results.parts[domain]))}</ul>
      )}
      {isCurrent &&
        [results.overall, ...Object.values(results.parts)].some((one) => one?.pointsNeeded != null) && (
          <p class="quiet">
            Cuts differ by grade and year, so the same score may give another level next spring.
            {test.parts.some((part) => results.parts[part]?.pointsNeeded != null) &&
              " Apart from the overall score's, next spring's cuts are estimates from the district's files. Where the levels are new, they are moved as far as the overall's moved."}
          </p>
        )}
    </Card>
  );
}
