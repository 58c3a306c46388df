import type { VNode } from "preact";
import oneScoreTemplate from "../../../../public/template.csv?raw";
import { listed } from "../../../base/wording.ts";
import { BUILT_IN_TESTS, DEFAULT_TEST } from "../../../standards/known-tests.ts";
import { Card } from "../../parts/card.tsx";
import { FileButton } from "../../parts/file-button.tsx";
import { PasteBox } from "../../parts/paste-box.tsx";
import { ViewHeading } from "../../parts/view-heading.tsx";
import { saveCsv } from "../../save-file.ts";
import { addOwnFiles, pastedFile } from "../../state/add-files.ts";
import { exampleInputs } from "../../state/draft.ts";
import { proceedWith } from "../../state/results.ts";
import { goTo } from "../../state/route.ts";
import { ModelNotice } from "../model/model-notice.tsx";
import { DOMAINS_TEMPLATE, EXAMPLES } from "./examples.ts";
import { OwnFilesNotice } from "./own-files-notice.tsx";

export function StartView(): VNode {
  return (
    <div class="start">
      <ViewHeading title="When will your English learners be ready to exit?">
        Exitcast turns a few years of English proficiency scores into each teacher's list: every student's
        level, this year's target, the domain to work on, and the chance of exit.
      </ViewHeading>
      <ModelNotice advice="Add your own students' scores, with every year that you have." />
      <OwnFilesNotice />
      <div class="drop-area">
        <p class="value">Drop your score files, or their folder, here</p>
        <p class="quiet">
          CSV, Excel or zip, just as they were downloaded. Add this year's roster and any saved settings too.
        </p>
        <div class="actions">
          <FileButton label="Choose files" endings={[".json"]} primary onFiles={addOwnFiles} />
          <FileButton label="Choose a folder" folder onFiles={addOwnFiles} />
        </div>
        <p>
          <strong>Your files stay on this computer.</strong> Nothing is uploaded or stored, and the page works
          with the internet turned off.
        </p>
      </div>
      <PasteBox onText={(text) => addOwnFiles(pastedFile(text))} />
      <div class="columns">
        <Card title="One student, without a file">
          <p>
            Type a grade and scores to see levels, status and points needed, and with a model, the forecast.
          </p>
          <div class="actions">
            <button type="button" onClick={() => goTo({ view: "quick" })}>
              Type one student's scores
            </button>
          </div>
        </Card>
        <Card title="Just one class?">
          <p>
            Your class's files alone give levels and targets. For the chances, load the model that your
            district saved, and then add your class.
          </p>
          <div class="actions">
            <FileButton label="Load a saved model" endings={[".json"]} onFiles={addOwnFiles} />
          </div>
        </Card>
        <Card title="Try it first">
          <p>Look around with simulated students.</p>
          {EXAMPLES.map(({ label, description, files, enrollment }) => (
            <div key={label} class="example-choice">
              <button type="button" onClick={() => proceedWith(exampleInputs(files(), { enrollment }))}>
                {label}
              </button>
              <p class="quiet">{description}</p>
            </div>
          ))}
        </Card>
        <Card title="What the files need">
          <p>
            Exports of {listed(BUILT_IN_TESTS.map(({ name }) => name))} need no editing. A sheet of your own
            needs an ID, the grade, and one score or the four domains, with a row or a column for each year.
          </p>
          <p>Include past years and students who have already exited: the forecasts are learned from them.</p>
          <div class="actions">
            <button
              type="button"
              class="link"
              onClick={() => saveCsv(DOMAINS_TEMPLATE.name, DOMAINS_TEMPLATE.text)}
            >
              Download the {DEFAULT_TEST.name} template
            </button>
            <button type="button" class="link" onClick={() => saveCsv("template.csv", oneScoreTemplate)}>
              Download the one-score template
            </button>
          </div>
        </Card>
      </div>
    </div>
  );
}
