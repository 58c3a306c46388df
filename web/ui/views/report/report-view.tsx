import type { VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { DistrictReport } from "../../../analysis/report/district-report.ts";
import { reportSheetsHtml } from "../../../analysis/report/pages.ts";
import { REPORT_STYLES } from "../../../analysis/report/styles.ts";
import { TextField } from "../../parts/text-field.tsx";
import { ViewHeading } from "../../parts/view-heading.tsx";
import { choose } from "../../state/choices.ts";
import { download } from "../../state/downloads.ts";
import { releaseSettings, useAnswer } from "../../state/planning.ts";
import { exportName, type Results } from "../../state/results.ts";
import { shownProblem } from "../../wording/messages.ts";

const LONGEST_NAME = 100;

/** The saved file's own markup and styles, in a shadow root that keeps them and the page's apart. */
function Preview({ report }: { report: DistrictReport }): VNode {
  const host = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    if (!host.current) return;
    const root = host.current.shadowRoot ?? host.current.attachShadow({ mode: "open" });
    // The page's policy would refuse a style element.
    const styles = new CSSStyleSheet();
    styles.replaceSync(REPORT_STYLES);
    root.adoptedStyleSheets = [styles];
    root.innerHTML = reportSheetsHtml(report, "h2");
  }, [report]);
  return <div class="sheets" ref={host} />;
}

export function ReportView({ results }: { results: Results }): VNode {
  // The name changes no figure, so typing it asks nothing of the worker.
  const { districtName: name, ...settings } = releaseSettings(results);
  const answer = useAnswer(results, settings, (asked) => results.worker.service.districtReport(asked));
  const made = answer && "value" in answer ? answer.value : null;
  const report = made && { ...made, name: name.trim() || null };
  const save = (form: "html" | "workbook", ending: string) =>
    download(results, exportName(results.report, "district-report", ending), { task: "report", form });
  const rename = (typed: string): void => {
    choose({ districtName: typed });
  };
  return (
    <>
      <div class="stack screen-only">
        <ViewHeading title="District report">
          For the board and for Title III. It names no student and shows no small group. The outlook uses your
          choices on the Overview, whose figures are exact and so differ a little.
        </ViewHeading>
        {report && (
          <div class="toolbar">
            <TextField label="District's name" value={name} maxLength={LONGEST_NAME} onChange={rename} />
            <button type="button" class="primary" onClick={() => print()}>
              Print or save as PDF
            </button>
            <button type="button" onClick={() => save("html", "html")}>
              Save as a web page
            </button>
            <button type="button" onClick={() => save("workbook", "xlsx")}>
              Tables for Excel
            </button>
          </div>
        )}
        {!answer && <p role="status">Preparing the report…</p>}
        {answer && "problems" in answer && <p>{answer.problems.map(shownProblem).join(" ")}</p>}
      </div>
      {report && <Preview report={report} />}
    </>
  );
}
