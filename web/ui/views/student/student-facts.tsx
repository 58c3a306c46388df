// What a teacher wants first of one child, on screen and on paper: where they are, the target, the outlook, the domains.

import type { ComponentChildren, VNode } from "preact";
import type { Report } from "../../../analysis/planning/results.ts";
import { measureTitle } from "../../../analysis/students/fields.ts";
import type { MeasureResult } from "../../../analysis/students/measure-results.ts";
import { notesOn } from "../../../analysis/students/notes.ts";
import type { StudentSummary } from "../../../analysis/students/student-table.ts";
import { NAMED_BANDS } from "../../../analysis/targets/rules.ts";
import { capitalised, countOf, listed } from "../../../base/wording.ts";
import { isEnrolled, STANDING_NAMES } from "../../../cohort/enrollment.ts";
import { kindOf } from "../../../standards/kinds.ts";
import { DOMAINS, levelsOf, PARTS } from "../../../standards/test-definition.ts";
import { LevelMeter } from "../../parts/level-meter.tsx";
import { ofHundred } from "../../wording/chances.ts";
import { fieldsIn, shown } from "../../wording/fields.ts";
import { changeWords, levelName } from "../../wording/levels.ts";
import { score } from "../../wording/numbers.ts";
import {
  hasForecast,
  likelyWords,
  STATE_WORDS,
  shortSpringName,
  whyNoForecast,
} from "../../wording/students.ts";
import { hasTarget } from "../../wording/targets.ts";
import { ChanceBar } from "../students/chance-bar.tsx";
import { Fact, type Line } from "./fact.tsx";
import { IconArray } from "./icon-array.tsx";
import { NewcomerFacts } from "./newcomer-facts.tsx";

interface FactsProps {
  report: Report;
  student: StudentSummary;
}

function Notes({ report, student, ofTarget = false }: FactsProps & { ofTarget?: boolean }): VNode | null {
  const notes = notesOn(student, report).filter(({ beside }) => (beside === "target") === ofTarget);
  return notes.length === 0 ? null : (
    <p class="student-notes">{notes.map(({ sentence }) => sentence).join(" ")}</p>
  );
}

/** Of the domains that the test is judged by: those that keep the student from exit, or that have no level. */
function domainLines({ test: about }: Report, { measures, standing }: StudentSummary): Line[] {
  const named = (test: (result: MeasureResult) => boolean) =>
    kindOf(about).domains.filter((domain) => measures[domain] && test(measures[domain]));
  const [short, without] = [
    named(({ isShort }) => isShort),
    named(({ level, state }) => level === null && state !== "exempt"),
  ];
  const phrase = (domains: string[]): string =>
    domains.length === DOMAINS.length ? "every domain" : listed(domains);
  return [
    isEnrolled(standing) && short.length > 0 && `Short of exit in ${phrase(short)}`,
    without.length > 0 && `No level in ${phrase(without)}`,
  ];
}

function Now({ report, student }: FactsProps): VNode {
  const { test } = report;
  const fields = fieldsIn(report);
  const { status, rating, comingReset, measures } = student;
  const when = shortSpringName(student);
  const overall = measures.score;
  const {
    level = rating,
    score: points = null,
    comingLevel = null,
    comingScore = null,
    state = "blank",
  } = overall ?? {};
  const scored = points !== null && `Score ${shown(fields.score, student)}`;
  const restated = [
    comingReset && comingLevel !== null && `level ${shown(fields.coming_level, student)}`,
    isEnrolled(student.standing) &&
      comingScore !== null &&
      comingScore !== points &&
      `score ${shown(fields.coming_score, student)}`,
  ].filter(Boolean);
  return (
    <Fact
      title="Latest test"
      when={when}
      value={
        level === null ? status || scored || STATE_WORDS[state] : `Level ${shown(fields.level, student)}`
      }
      aside={level !== null && (status ?? levelName(test, "score", level))}
      lines={[
        level !== null &&
          [overall && changeWords(test, "score", overall), scored].filter(Boolean).join(" · "),
        restated.length > 0 && `On the new ${comingReset ? "standard" : "scale"}: ${restated.join(", ")}`,
        ...domainLines(report, student),
      ]}
    />
  );
}

function Target({ report, student, children }: FactsProps & { children?: ComponentChildren }): VNode | null {
  const { target, next } = student;
  if (!target || !isEnrolled(student.standing)) return null;
  const fields = fieldsIn(report);
  const when = next.grade === null ? null : shortSpringName({ grade: next.grade, year: next.year });
  if (!hasTarget(student))
    return (
      <Fact title="Target" when={when} value="None" lines={[target.reason]}>
        {children}
      </Fact>
    );
  const { level, chance, metLast } = target;
  const scored = target.score !== null && `score ${shown(fields.target_score, student)}`;
  const takes =
    typeof level === "string" ? NAMED_BANDS[level]?.takes : report.students.ratings[Number(level) - 1];
  const isNamed = typeof level === "string" && !scored;
  return (
    <Fact
      title="Target"
      when={when}
      value={
        level === null
          ? capitalised(scored || "")
          : `${isNamed ? "" : "Level "}${shown(fields.target_level, student)}`
      }
      aside={level !== null && (scored || takes)}
      lines={[]}
    >
      {chance !== null && (
        <p>
          <ChanceBar chance={chance} /> <strong>{shown(fields.target_chance, student)}</strong> chance
        </p>
      )}
      {metLast !== null && <p>Last year's was {metLast ? "met" : "not met"}</p>}
      <Notes report={report} student={student} ofTarget />
      {children}
    </Fact>
  );
}

/** What the rule asks next spring, and how far the overall score is from it. */
function exitLine(student: StudentSummary): string | null {
  const { goalCut = null, pointsNeeded = null } = student.measures.score ?? {};
  if (goalCut === null || pointsNeeded === null || !isEnrolled(student.standing)) return null;
  const cut = `score ${score(Math.ceil(goalCut))}`;
  return pointsNeeded > 0 ? `${countOf(pointsNeeded, "point")} to go, to ${cut}` : `Has reached ${cut}`;
}

function Exit({ report, student }: FactsProps): VNode {
  const needs = exitLine(student);
  if (!hasForecast(student)) {
    const value = isEnrolled(student.standing) ? "No forecast" : STANDING_NAMES[student.standing];
    return <Fact title="Exit" value={value} lines={[needs, whyNoForecast(student, report)]} />;
  }
  const [spring] = student.forecast.years;
  return (
    <div class="outlook">
      <Fact
        title="Exit"
        when={shortSpringName(spring)}
        value={capitalised(shown(fieldsIn(report).exit_by_1, student))}
        aside="chance"
        lines={[needs, likelyWords(student.forecast)]}
      />
      <IconArray
        probability={spring.exitBy.estimate}
        caption={`${capitalised(ofHundred(spring.exitBy.estimate))} of 100 such students exit`}
      />
    </div>
  );
}

function Domains({ report, student }: FactsProps): VNode | null {
  const fields = fieldsIn(report);
  // A composite matters only where it keeps a student from exit.
  const parts = PARTS.flatMap((part, at) => {
    const result = student.measures[part];
    return result && (at < DOMAINS.length || result.isShort) ? { part, result } : [];
  });
  if (parts.length === 0) return null;
  return (
    <ul class="parts">
      {parts.map(({ part, result }) => (
        <li key={part} class={part === student.toWorkOn ? "to-work-on" : undefined}>
          <h2>
            {measureTitle(part)} {part === student.toWorkOn && <span>To work on</span>}
          </h2>
          <p>
            <strong>
              {result.level !== null
                ? shown(fields[`${part}_level`], student)
                : result.score === null
                  ? STATE_WORDS[result.state]
                  : `Score ${score(result.score)}`}
            </strong>{" "}
            {[
              changeWords(report.test, part, result),
              report.scoreNames.includes(part) &&
                isEnrolled(student.standing) &&
                result.pointsNeeded &&
                `${countOf(result.pointsNeeded, "point")} to level ${result.goalLevel}`,
            ]
              .filter(Boolean)
              .join(" · ")}
          </p>
          {result.level !== null && (
            <LevelMeter level={result.level} highest={levelsOf(report.test, part)?.highest} />
          )}
        </li>
      ))}
    </ul>
  );
}

/** `children` go under the target. */
export function StudentFacts({
  report,
  student,
  children,
}: FactsProps & { children?: ComponentChildren }): VNode {
  if (student.tests === 0) return <NewcomerFacts report={report} student={student} />;
  return (
    <>
      <div class="student-facts">
        <Now report={report} student={student} />
        <Target report={report} student={student}>
          {children}
        </Target>
        <Exit report={report} student={student} />
      </div>
      <Domains report={report} student={student} />
      <Notes report={report} student={student} />
    </>
  );
}
