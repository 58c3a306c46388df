import "./start.css";
import type { VNode } from "preact";
import oneScoreTemplate from "../../../../public/template.csv?raw";
import { listed } from "../../../base/wording.ts";
import { BUILT_IN_TESTS, DEFAULT_TEST } from "../../../standards/known-tests.ts";
import { Card } from "../../parts/card.tsx";
import { Disclosure } from "../../parts/disclosure.tsx";
import { FileButton } from "../../parts/file-button.tsx";
import { PasteBox } from "../../parts/paste-box.tsx";
import { ViewHeading } from "../../parts/view-heading.tsx";
import { saveCsv } from "../../save-file.ts";
import { addOwnFiles, pastedFile } from "../../state/add-files.ts";
import { goTo } from "../../state/route.ts";
import { ModelNotice } from "../model/model-notice.tsx";
import { DOMAINS_TEMPLATE, EXAMPLES, openExample } from "./examples.ts";
import { OwnFilesNotice } from "./own-files-notice.tsx";
import { SampleList } from "./sample-list.tsx";

function Examples(): VNode {
  const [first, ...others] = EXAMPLES;
  return (
    <Card title="An example">
      <p>Look around a class of simulated students, and the district that it is in.</p>
      <div class="actions">
        <button type="button" onClick={() => openExample(first)}>
          {first.label}
        </button>
      </div>
      <div class="actions quiet">
        {others.map((example) => (
          <button key={example.label} type="button" class="link" onClick={() => openExample(example)}>
            {example.label}
          </button>
        ))}
      </div>
    </Card>
  );
}

export function StartView(): VNode {
  return (
    <div class="start">
      <div class="opening">
        <div class="stack">
          <ViewHeading title="When will your English learners be ready to exit?">
            See each student's level, this year's target, the domain to work on and the chance of exit, on one
            screen.
          </ViewHeading>
          <p class="quiet">
            <strong>Your files stay on this computer.</strong> Nothing is uploaded or stored, and the page
            works with the internet turned off.
          </p>
        </div>
        <SampleList />
      </div>
      <ModelNotice advice="Add your own students' scores, with every year that you have." />
      <OwnFilesNotice />
      <div class="ways-in">
        <Card title="My class">
          <p>Type your students, paste them or drop a file. Their levels are enough.</p>
          <div class="actions">
            <button type="button" class="primary" onClick={() => goTo({ view: "class" })}>
              Add your class
            </button>
          </div>
        </Card>
        <Card title="My district's files">
          <p>Drop your score files here, just as they were downloaded, with this year's roster.</p>
          <div class="actions">
            <FileButton label="Choose files" endings={[".json", ".html"]} onFiles={addOwnFiles} />
            <FileButton label="Choose a folder" folder onFiles={addOwnFiles} />
          </div>
        </Card>
        <Examples />
      </div>
      <Disclosure label="What a district's files need">
        <p>
          Exports of {listed(BUILT_IN_TESTS.map(({ name }) => name))} need no editing, as CSV, Excel or zip. A
          sheet of your own needs an ID, the grade, and one score or the four domains, with a row or a column
          for each year.
        </p>
        <p>
          Include past years and students who have already exited, since forecasts learn from them. Add any
          saved settings or model in the same way.
        </p>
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
      </Disclosure>
      <PasteBox onText={(text) => addOwnFiles(pastedFile(text))} />
    </div>
  );
}
