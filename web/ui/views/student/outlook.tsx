import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { StudentForecast } from "../../../analysis/forecast/results.ts";
import { LAST_GRADE } from "../../../cohort/cohort.ts";
import { Segments } from "../../parts/segments.tsx";
import { ofHundred, ofHundredRange } from "../../wording/chances.ts";
import { capitalised, gradeName, likelySentence, springName } from "../../wording/students.ts";
import { IconArray } from "./icon-array.tsx";

export function Outlook({ forecast, tests }: { forecast: StudentForecast; tests: number }): VNode {
  const [chosen, setChosen] = useState(0);
  const spring = forecast.years[chosen];
  const lastGrade = forecast.years[forecast.years.length - 1].grade;
  return (
    <section class="card outlook">
      <h2 class="visually-hidden">Chance of exit</h2>
      <div class="stack" aria-live="polite">
        <p class="headline">
          Of 100 students with scores like these, <strong>{ofHundred(spring.exitBy.estimate)}</strong> exit by
          the end of {springName(spring)}.
        </p>
        <p>
          {ofHundredRange(spring.exitBy)} {likelySentence(forecast)}
        </p>
        {spring.meetsRuleBy !== null &&
          ofHundred(spring.meetsRuleBy) !== ofHundred(spring.exitBy.estimate) && (
            <p>
              By then, {ofHundred(spring.meetsRuleBy)} have a test that meets the exit rule. The two numbers
              differ because exits in this file do not always follow the rule.
            </p>
          )}
        {forecast.stopReason && lastGrade !== LAST_GRADE && (
          <p class="quiet">
            The forecast stops at {gradeName(lastGrade)}. {forecast.stopReason}
          </p>
        )}
        {tests === 1 && (
          <p class="quiet">This rests on one test, so the next one may change it a good deal.</p>
        )}
        {forecast.ifStillClassified && (
          <p class="quiet">
            The file does not say whether this student exited after the latest test. The forecast holds if
            they are still an English learner.
          </p>
        )}
      </div>
      <IconArray probability={spring.exitBy.estimate} />
      {forecast.years.length > 1 && (
        <Segments
          legend="Look ahead to"
          value={chosen}
          choices={forecast.years.map(({ grade }, index) => [index, capitalised(gradeName(grade))])}
          onChange={setChosen}
        />
      )}
    </section>
  );
}
