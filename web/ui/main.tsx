import "./styles/base.css";
import "./styles/shell.css";
import "./styles/parts.css";
import "./styles/tables.css";
import "./styles/charts.css";
import "./styles/views.css";
import "./styles/print.css";
import { render } from "preact";
import { App } from "./app.tsx";
import { EMBEDDED_MODEL, EMBEDDED_SETTINGS } from "./own-page.ts";
import { followBrowserHistory } from "./state/route.ts";
import { loadModel } from "./state/saved-model.ts";
import { takeEmbeddedSettings } from "./state/settings-file.ts";
import { warnBeforeLosingWork } from "./state/unsaved.ts";

function start(): void {
  followBrowserHistory();
  warnBeforeLosingWork();
  if (EMBEDDED_MODEL) loadModel(EMBEDDED_MODEL);
  if (EMBEDDED_SETTINGS) takeEmbeddedSettings(EMBEDDED_SETTINGS);

  render(<App />, document.getElementById("app") as HTMLElement);
}

if (document.getElementById("too-old")?.hidden) start();
