import type { VNode } from "preact";
import type { AboutTest } from "../../../analysis/report/results.ts";
import type { StudentSummary } from "../../../analysis/report/student-table.ts";
import { DOMAINS } from "../../../cohort/cohort.ts";
import { hasReachedExit, isEnrolled } from "../../../cohort/enrollment.ts";
import { levelsOf } from "../../../cohort/test-definition.ts";
import { LevelMeter } from "../../parts/level-meter.tsx";
import { Sentences } from "../../parts/sentences.tsx";
import {
  FAMILY_WORDING,
  type FamilyWording,
  familyAmount,
  familySpring,
  type Language,
} from "../../wording/family.ts";
import { hasAllDomains, shownLevel } from "../../wording/levels.ts";
import { shownName } from "../../wording/names.ts";
import { estimatedScore, score } from "../../wording/numbers.ts";
import { capitalised, domainInTheWay, hasForecast } from "../../wording/students.ts";
import { IconArray } from "../student/icon-array.tsx";
import type { SheetProps } from "./sheet.ts";

function OverallLevels({
  test,
  student,
  words,
}: {
  test: AboutTest;
  student: StudentSummary;
  words: FamilyWording;
}): VNode | null {
  const { results, standing } = student;
  if (!results || results.overall.level === null) return null;
  const { level, change, goalLevel } = results.overall;
  const goal =
    isEnrolled(standing) &&
    test.rule &&
    goalLevel !== null &&
    words.nextGoal(shownLevel(test, "score", goalLevel));
  const focus = isEnrolled(standing) && domainInTheWay(student);
  return (
    <>
      <p>
        {test.name && `${test.name}. `}
        <strong>{words.overall(shownLevel(test, "score", level), test.levels?.highest ?? level)}</strong>{" "}
        {change !== null && `${words.change(change)}.`}
      </p>
      {hasAllDomains(test) && (
        <ul class="domains">
          {DOMAINS.map((domain) => {
            const { level: own = null, state = "blank", change: moved = null } = results.parts[domain] ?? {};
            const highest = levelsOf(test, domain)?.highest;
            return (
              <li key={domain}>
                <strong>{words.domains[domain]}</strong>
                <p>
                  {own === null
                    ? words.withoutLevel[state]
                    : words.level(shownLevel(test, domain, own), highest)}
                </p>
                {own !== null && <LevelMeter level={own} highest={highest} />}
                {moved !== null && <p class="quiet">{words.change(moved)}</p>}
              </li>
            );
          })}
        </ul>
      )}
      <p>
        {goal && `${goal} ${test.hasFurtherConditions ? words.furtherGoal : ""} `}
        {focus && words.focus(words.domains[focus].toLowerCase())}
      </p>
    </>
  );
}

function LatestTest({ report, detail, words }: Omit<SheetProps, "index"> & { words: FamilyWording }): VNode {
  const { profile, levelChanges, standing } = detail.summary;
  if (typeof detail.summary.results?.overall.level === "number")
    return <OverallLevels test={report.test} student={detail.summary} words={words} />;
  if (!profile) {
    const scores = detail.points.findLast(({ future }) => !future)?.scores ?? [];
    return (
      <>
        {scores.map(({ score: own, cut }, at) => (
          <p key={at}>
            {own === null ? `${words.withoutLevel.blank}.` : words.score(score(own), at > 0)}{" "}
            {cut !== null && words.cut(estimatedScore(cut, false))}
          </p>
        ))}
      </>
    );
  }
  const focus = isEnrolled(standing) && domainInTheWay(detail.summary);
  return (
    <>
      <ul class="domains">
        {DOMAINS.map((domain, at) => {
          const { level, state } = profile.domains[domain];
          const change = levelChanges?.[at] ?? null;
          return (
            <li key={domain}>
              <strong>{words.domains[domain]}</strong>
              <p>{level === null ? words.withoutLevel[state] : words.level(level)}</p>
              {level !== null && <LevelMeter level={level} />}
              {change !== null && <p class="quiet">{words.change(change)}</p>}
            </li>
          );
        })}
      </ul>
      <p>
        {words.statuses[profile.status]} {words.goal}{" "}
        {focus && words.focus(words.domains[focus].toLowerCase())}
      </p>
    </>
  );
}

/** The first spring by which exit is more likely than not, else the furthest. Next spring alone would often discourage. */
function LookingAhead({ student, words }: { student: StudentSummary; words: FamilyWording }): VNode {
  if (!hasForecast(student))
    return <p>{hasReachedExit(student.standing) ? words.exited : words.noForecast}</p>;
  const { years, likelyIndex } = student.forecast;
  const spring = years[likelyIndex ?? years.length - 1];
  return (
    <>
      <p class="headline">
        {words.outlook(familyAmount(words, spring.exitBy.estimate), familySpring(words, spring))}
      </p>
      <IconArray probability={spring.exitBy.estimate} words={words.icons} />
      <p>
        {words.uncertain} {student.tests === 1 && words.oneTest}
      </p>
    </>
  );
}

export function FamilySheet({ report, detail, index, language }: SheetProps & { language: Language }): VNode {
  const words = FAMILY_WORDING[language];
  const student = detail.summary;
  return (
    <article class="sheet family" lang={language}>
      {report.simulated && <p class="source example">{words.simulated}</p>}
      {report.whatIf && <p class="source example">{words.whatIf}</p>}
      <div class="sheet-heading">
        <p>{words.title}</p>
        <h2>{shownName(student, index)}</h2>
        <p>{[student.school, capitalised(familySpring(words, student))].filter(Boolean).join(" · ")}</p>
      </div>
      <p>{words.introduction}</p>
      <h3>{words.resultsHeading}</h3>
      <LatestTest report={report} detail={detail} words={words} />
      <h3>{words.outlookHeading}</h3>
      <LookingAhead student={student} words={words} />
      <h3>{words.helpHeading}</h3>
      <Sentences items={words.help} />
      <p class="sheet-footing">{words.whoDecides}</p>
    </article>
  );
}
