import "./styles/base.css";
import "./styles/shell.css";
import "./styles/parts.css";
import "./styles/tables.css";
import "./styles/charts.css";
import "./styles/views.css";
import "./styles/class.css";
import "./styles/student.css";
import "./styles/district.css";
import "./styles/print.css";
import { render } from "preact";
import { App } from "./app.tsx";
import { EMBEDDED_MODEL } from "./own-page.ts";
import { followBrowserHistory } from "./state/route.ts";
import { loadModel } from "./state/saved-model.ts";
import { warnBeforeLosingWork } from "./state/unsaved.ts";
import { startSpare } from "./state/worker.ts";

function start(): void {
  followBrowserHistory({ view: EMBEDDED_MODEL ? "class" : "start" });
  warnBeforeLosingWork();
  startSpare();
  if (EMBEDDED_MODEL) loadModel(EMBEDDED_MODEL);

  render(<App />, document.getElementById("app") as HTMLElement);
}

if (document.getElementById("too-old")?.hidden) start();
