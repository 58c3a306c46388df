import type { VNode } from "preact";
import { ENGLISH } from "../../../analysis/families/phrases.ts";
import type { ForecastYear } from "../../../analysis/forecast/results.ts";
import { domainToWorkOn } from "../../../analysis/students/domain-to-work-on.ts";
import type { AboutTest, TrajectoryPoint } from "../../../analysis/students/results.ts";
import type { StudentSummary } from "../../../analysis/students/student-table.ts";
import { DOMAINS } from "../../../cohort/cohort.ts";
import { Drawing } from "../../charts/plot.tsx";
import { EXIT_LEVEL } from "../../parts/levels.tsx";
import { WhatIfNotice } from "../../parts/what-if-notice.tsx";
import { chance, chanceRange, ofHundred } from "../../wording/chances.ts";
import { partTitle, shownLevel } from "../../wording/levels.ts";
import { particulars, shownTitle } from "../../wording/names.ts";
import { count, NONE, score, signed } from "../../wording/numbers.ts";
import { type ScaleWording, scoreTitle } from "../../wording/scale.ts";
import {
  capitalised,
  hasForecast,
  likelySentence,
  SCORE_STATES,
  shortSpringName,
  springName,
  whyNoForecast,
} from "../../wording/students.ts";
import { targetRuleSentence, targetSentences } from "../../wording/targets.ts";
import { IconArray } from "../student/icon-array.tsx";
import { springAxis } from "../student/timeline.tsx";
import { axisOf, summariseTrack, TrackKey, TrackMarks, trackOf } from "../student/trajectory-chart.tsx";
import type { SheetProps } from "./sheet.ts";

// Without the screen's level stripes, which grey would confuse with the forecast band.
// The sizes are fixed, because a chart is not measured again for the printer.
const CHART = { alone: { width: 680, height: 340 }, among: { width: 420, height: 265 } };

type Line = [heading: string, cells: string[]];

function Grid({ caption, headings, lines }: { caption: string; headings: string[]; lines: Line[] }): VNode {
  return (
    <table>
      <thead>
        <tr>
          {[caption, ...headings].map((heading) => (
            <th key={heading} scope="col">
              {heading}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {lines.map(([heading, cells]) => (
          <tr key={heading}>
            <th scope="row">{heading}</th>
            {cells.map((cell, at) => (
              <td key={headings[at]}>{cell}</td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

function Chances({ years }: { years: ForecastYear[] }): VNode {
  const lines: Line[] = [
    ["Chance", years.map(({ exitBy }) => chance(exitBy.estimate))],
    ["Range", years.map(({ exitBy }) => chanceRange(exitBy))],
  ];
  return <Grid caption="Exit by" headings={years.map(shortSpringName)} lines={lines} />;
}

function Domains({
  student: { profile, levelChanges, forecast },
}: {
  student: StudentSummary;
}): VNode | null {
  if (!profile) return null;
  const results = DOMAINS.map((domain) => profile.domains[domain]);
  const levels = results.map(({ level, state, score: own }, at) => {
    const change = levelChanges?.[at] ?? null;
    if (level === null) return own === null ? SCORE_STATES[state].words : score(own);
    return `${score(own)}, level ${level}${change ? ` (${signed(change)})` : ""}`;
  });
  const needed = results.map(({ pointsNeeded }) =>
    pointsNeeded === null ? NONE : pointsNeeded ? count(pointsNeeded) : "Reached",
  );
  const lines: Line[] = [
    [levelChanges ? "Score and level (change)" : "Score and level", levels],
    [`Points to level ${EXIT_LEVEL}`, needed],
  ];
  const chances = DOMAINS.map((domain) => forecast?.domains?.[domain]?.chance ?? null);
  if (chances.some((value) => value !== null))
    lines.push([
      "Meets its cut next spring",
      chances.map((value) => (value === null ? NONE : chance(value))),
    ]);
  return <Grid caption={`Status: ${profile.status}`} headings={DOMAINS.map(capitalised)} lines={lines} />;
}

function OverallLevels({
  test,
  student: { results },
}: {
  test: AboutTest;
  student: StudentSummary;
}): VNode | null {
  if (!results || (!test.hasLevels && test.parts.length === 0)) return null;
  const shown = (["score", ...test.parts] as const).flatMap((of) => {
    const result = of === "score" ? results.overall : results.parts[of];
    return result ? { of, ...result } : [];
  });
  const lines: Line[] = [
    [
      "Level (change)",
      shown.map(({ of, level, change }) =>
        level === null
          ? NONE
          : `${shownLevel(test, of, level)}${change ? ` (${change > 0 ? "+" : "−"}${Math.abs(change)})` : ""}`,
      ),
    ],
    ["Score", shown.map((result) => score(result.score))],
    [
      "Points to next spring's cut",
      shown.map(({ of, pointsNeeded }) =>
        // The parts' cuts are estimates.
        pointsNeeded === 0
          ? "Reached"
          : `${of !== "score" && pointsNeeded ? "about " : ""}${score(pointsNeeded)}`,
      ),
    ],
  ];
  return (
    <Grid
      caption={test.name || "Latest test"}
      headings={shown.map(({ of }) => (of === "score" ? "Overall" : partTitle(of)))}
      lines={lines.filter(([, cells]) => cells.some((cell) => cell !== NONE))}
    />
  );
}

function Charts({
  points,
  names,
  scale,
}: {
  points: TrajectoryPoint[];
  names: string[];
  scale: ScaleWording;
}): VNode | null {
  const drawn = names
    .map((name, at) => ({ name, track: trackOf(points, at) }))
    .filter(({ track }) => track.some((point) => point.score !== null));
  if (drawn.length === 0) return null;
  const hasDomains = names.length === DOMAINS.length;
  const x = springAxis(points);
  return (
    <>
      <div class={names.length > 1 ? "sheet-charts several" : "sheet-charts"}>
        {drawn.map(({ name, track }) => (
          <div key={name} class="plot">
            <Drawing
              {...(names.length > 1 ? CHART.among : CHART.alone)}
              summary={`${scoreTitle(name)} by grade. ${summariseTrack(track, scale)}`}
              x={x}
              y={
                hasDomains
                  ? axisOf(
                      `${scoreTitle(name)}: points from level 4`,
                      drawn.map((each) => each.track),
                    )
                  : axisOf(scoreTitle(name), [track])
              }
            >
              {(frame) => <TrackMarks frame={frame} track={track} cutLabel="" />}
            </Drawing>
          </div>
        ))}
      </div>
      <TrackKey track={drawn[0].track} cutLabel={scale.cut} />
    </>
  );
}

export function StaffSheet({ report, detail, index, scale }: SheetProps & { scale: ScaleWording }): VNode {
  const student = detail.summary;
  const [target, focus] = [targetSentences(report, student), domainToWorkOn(student)];
  return (
    <article class="sheet">
      {report.simulated && <p class="source example">{ENGLISH.simulated}</p>}
      <WhatIfNotice report={report} />
      <div class="sheet-heading">
        <h2>{shownTitle(student, index)}</h2>
        <p>{particulars(student)}</p>
      </div>
      {target && (
        <p>
          <strong>{target.goal}</strong> {target.rest}
        </p>
      )}
      {hasForecast(student) ? (
        <>
          <div class="sheet-outlook">
            <div>
              <p class="headline">
                Of 100 students with scores like these,{" "}
                <strong>{ofHundred(student.forecast.years[0].exitBy.estimate)}</strong> exit by the end of{" "}
                {springName(student.forecast.years[0])}.
              </p>
              <p>
                {likelySentence(student.forecast)}
                {focus && ` The domain to work on is ${focus}.`}
                {student.tests === 1 && " This rests on one test."}
                {student.forecast.ifStillClassified &&
                  " It holds if the student is still an English learner."}
              </p>
            </div>
            <IconArray probability={student.forecast.years[0].exitBy.estimate} />
          </div>
          <Chances years={student.forecast.years} />
        </>
      ) : (
        <p>{whyNoForecast(student, report.noForecasts)}</p>
      )}
      <Domains student={student} />
      <OverallLevels test={report.test} student={student} />
      <Charts points={detail.points} names={report.scoreNames} scale={scale} />
      <p class="sheet-footing">
        Exitcast does not decide reclassification. A forecast describes students with similar scores who stay
        enrolled; it is not a limit on any child. A range is meant to hold 8 times in 10.{" "}
        {target && targetRuleSentence(report)}
      </p>
    </article>
  );
}
