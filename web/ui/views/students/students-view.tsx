import type { VNode } from "preact";
import { useRef } from "preact/hooks";
import type { Report } from "../../../analysis/report/results.ts";
import { countOf } from "../../../base/wording.ts";
import { Disclosure } from "../../parts/disclosure.tsx";
import { FileButton } from "../../parts/file-button.tsx";
import { Pager } from "../../parts/pager.tsx";
import { Sentences } from "../../parts/sentences.tsx";
import { ViewHeading } from "../../parts/view-heading.tsx";
import { addFiles } from "../../state/add-files.ts";
import { downloadExport, downloadRoster } from "../../state/downloads.ts";
import type { Results } from "../../state/results.ts";
import { NO_FILTERS, PAGE_SIZE } from "../../state/roster.ts";
import { goTo } from "../../state/route.ts";
import { hasAllDomains } from "../../wording/levels.ts";
import { withNames } from "../../wording/names.ts";
import { count } from "../../wording/numbers.ts";
import { RosterFilters } from "./roster-filters.tsx";
import { RosterTable } from "./roster-table.tsx";
import { AwaitingNotice, MetRuleNotice, RuleNotice } from "./standing-notices.tsx";

export function StudentsView({ results }: { results: Results }): VNode {
  const { report } = results;
  return (
    <>
      <div class="spread">
        <ViewHeading title="Students">
          {report.lastYear !== null &&
            `${report.test.name ? `${report.test.name} tests` : "Tests"} up to spring ${report.lastYear}. `}
          Choose a student to see their scores{report.noForecasts === null && " and forecast"}.
        </ViewHeading>
        <div class="actions">
          {report.noForecasts === null && (
            <button type="button" onClick={() => downloadExport(results, { table: "forecasts" })}>
              {withNames("Download all forecasts")}
            </button>
          )}
          {report.hasDomains && (
            <button type="button" onClick={() => downloadExport(results, { table: "levels" })}>
              {withNames("Download all levels")}
            </button>
          )}
        </div>
      </div>
      {report.noForecasts !== null && (
        <div class="notice spread">
          <p>
            <strong>There are no forecasts for this file.</strong> {report.noForecasts} If your district has
            saved a model, you can use that instead.
          </p>
          <FileButton label="Load a saved model" endings={[".json"]} onFiles={addFiles} />
        </div>
      )}
      {report.savedModel?.oneTestEach && (
        <p class="notice">
          <strong>These forecasts rest on one test each.</strong> Add your students' earlier years on the
          Check view to get surer ones.
        </p>
      )}
      <RuleNotice results={results} />
      <AwaitingNotice report={report} />
      <MetRuleNotice roster={results.roster} />
      {report.notes.length > 0 && (
        <Disclosure label={`${countOf(report.notes.length, "note")} on these results`}>
          <Sentences items={report.notes} />
        </Disclosure>
      )}
      <RosterCard results={results} />
      <HowToRead report={report} />
    </>
  );
}

function RosterCard({ results }: { results: Results }): VNode {
  const { roster } = results;
  const card = useRef<HTMLDivElement>(null);
  const matches = roster.matches.value;
  const first = roster.page.value * PAGE_SIZE;
  const shown = [...matches.subarray(first, first + PAGE_SIZE)];
  const turnTo = (page: number): void => {
    roster.turnTo(page);
    card.current?.scrollIntoView();
  };
  return (
    <div class="card" ref={card}>
      <RosterFilters roster={roster} />
      <div class="spread">
        <p class="quiet" role="status">
          {shown.length === 0
            ? "No student matches."
            : `Showing ${count(first + 1)} to ${count(first + shown.length)} of ${countOf(matches.length, "student")}`}
        </p>
        {shown.length > 0 && (
          <div class="actions">
            <button type="button" class="link" onClick={() => goTo({ view: "print", students: matches })}>
              Print a page for each
            </button>
            <button type="button" class="link" onClick={() => downloadRoster(results, matches, "xlsx")}>
              {withNames("This list for Excel")}
            </button>
            <button type="button" class="link" onClick={() => downloadRoster(results, matches, "csv")}>
              {withNames("This list as CSV")}
            </button>
          </div>
        )}
      </div>
      {shown.length > 0 ? (
        <RosterTable results={results} indices={shown} />
      ) : (
        <div class="actions">
          <button
            type="button"
            onClick={() => roster.filter({ ...NO_FILTERS, search: roster.filters.value.search })}
          >
            Look among everyone
          </button>
          <button type="button" onClick={() => roster.filter(NO_FILTERS)}>
            Clear the search and filters
          </button>
        </div>
      )}
      <Pager
        of="students"
        page={roster.page.value}
        pages={Math.ceil(matches.length / PAGE_SIZE)}
        onChange={turnTo}
      />
    </div>
  );
}

function HowToRead({ report }: { report: Report }): VNode {
  return (
    <div class="stack quiet">
      {report.exitRecords !== null && <p>{report.exitRecords}</p>}
      {report.hasDomains && (
        <p>
          Levels run from 1 to 5, in the order listening, speaking, reading, writing. A filled box is level 4
          or 5. E is exempt, N is not attempted, – is no score, and ? is a score in a grade whose cut scores
          are unknown.
        </p>
      )}
      {report.test.hasLevels && (
        <p>
          Levels and scores are as they were reported, with the change since the year before in brackets.
          Where the levels were set afresh, both years are measured by the new ones. “Points needed” are to
          next spring's cut for the overall score.
          {hasAllDomains(report.test) && " Domains are in the order listening, speaking, reading, writing."}
        </p>
      )}
      {report.noForecasts === null && (
        <p>
          Chances are rounded to the nearest 5. “Likely to exit by” is the first spring by which exit is more
          likely than not. “After” a grade means later than the forecast reaches.
        </p>
      )}
    </div>
  );
}
