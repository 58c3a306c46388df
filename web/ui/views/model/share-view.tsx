import type { VNode } from "preact";
import { GIVEN_TARGETS } from "../../../analysis/targets/rules.ts";
import { SMALLEST_GROUP } from "../../../base/privacy.ts";
import { Card } from "../../parts/card.tsx";
import { Sentences } from "../../parts/sentences.tsx";
import { ViewHeading } from "../../parts/view-heading.tsx";
import { choices } from "../../state/choices.ts";
import { downloadModel, downloadTeachersCopy } from "../../state/downloads.ts";
import type { Results } from "../../state/results.ts";
import { RuleNotice } from "../students/standing-notices.tsx";

const CONTENTS = [
  "It holds the patterns that were learned, the cut scores, and the names and effects of your larger schools.",
  "It keeps your rule for targets, and the name, contact and phrases of your family pages.",
  `It holds no student's ID, name or tests, and nothing about a school with fewer than ${SMALLEST_GROUP} students.`,
  `It leaves out the phrases of a language that fewer than ${SMALLEST_GROUP} students have. Send their teachers the workbook of phrases.`,
  "With their students' full histories, teachers get the same forecasts as you. With this year's file alone, they get forecasts that rest on one test.",
  "It works only for this test and scale. Save a new one each spring.",
];

export function ShareView({ results }: { results: Results }): VNode {
  const { noForecasts, simulated } = results.report;
  return (
    <>
      <ViewHeading title="Share the model">
        One class is too small to learn from. Give teachers what was learned here, and they can forecast their
        own students.
      </ViewHeading>
      {noForecasts !== null ? (
        <Card title="There is no model to share">
          <p>{noForecasts}</p>
        </Card>
      ) : (
        <>
          {simulated && (
            <p class="notice">A model of simulated students will refuse to forecast real ones.</p>
          )}
          <RuleNotice results={results} />
          {choices.value.target === GIVEN_TARGETS && (
            <p class="notice">
              <strong>Send each teacher their students' targets too.</strong> Yours come from a file, which
              holds students and so is not included. The teacher's list will ask for it.
            </p>
          )}
          <div class="columns">
            <Card title="One file for teachers">
              <p>
                The whole of Exitcast with your model inside. A teacher opens it in a browser, even offline,
                and adds their class. There is nothing to install.
              </p>
              <div class="actions">
                <button type="button" class="primary" onClick={() => downloadTeachersCopy(results)}>
                  Save the page for teachers
                </button>
              </div>
            </Card>
            <Card title="The model alone">
              <p>
                A smaller file, to drop on any copy of Exitcast, or to give to its command line. Choose this
                if your email blocks HTML files.
              </p>
              <div class="actions">
                <button type="button" onClick={() => downloadModel(results)}>
                  Save the model
                </button>
              </div>
            </Card>
          </div>
          <Card title="What a saved model holds">
            <Sentences items={CONTENTS} />
          </Card>
        </>
      )}
    </>
  );
}
