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
import { rehearse, startSpare } from "./state/worker.ts";
import { EXAMPLES } from "./views/start/examples.ts";

/** Someone who has not begun by then is still finding files or typing. */
const IDLE_MILLISECONDS = 2000;

function start(): void {
  followBrowserHistory({ view: EMBEDDED_MODEL ? "class" : "start" });
  warnBeforeLosingWork();
  startSpare();
  setTimeout(() => rehearse(EXAMPLES[0].files().slice(0, 1)), IDLE_MILLISECONDS);
  if (EMBEDDED_MODEL) loadModel(EMBEDDED_MODEL);

  render(<App />, document.getElementById("app") as HTMLElement);
}

if (document.getElementById("too-old")?.hidden) start();
