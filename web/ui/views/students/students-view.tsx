import type { VNode } from "preact";
import { useRef } from "preact/hooks";
import type { Report } from "../../../analysis/planning/results.ts";
import { countOf } from "../../../base/wording.ts";
import { Disclosure } from "../../parts/disclosure.tsx";
import { FileButton } from "../../parts/file-button.tsx";
import { Pager } from "../../parts/pager.tsx";
import { Sentences } from "../../parts/sentences.tsx";
import { ViewHeading } from "../../parts/view-heading.tsx";
import { addFiles } from "../../state/add-files.ts";
import { choices } from "../../state/choices.ts";
import { downloadExport, downloadRoster } from "../../state/downloads.ts";
import type { Results } from "../../state/results.ts";
import { NO_FILTERS, PAGE_SIZE } from "../../state/roster.ts";
import { goTo } from "../../state/route.ts";
import { downloadSettings } from "../../state/settings-file.ts";
import { listMeaning } from "../../wording/lists.ts";
import { shownMessage } from "../../wording/messages.ts";
import { withNames } from "../../wording/names.ts";
import { count } from "../../wording/numbers.ts";
import { ListButtons, RosterFilters } from "./roster-filters.tsx";
import { RosterTable } from "./roster-table.tsx";
import { AwaitingNotice, RuleNotice } from "./standing-notices.tsx";
import { TargetRule } from "./target-rule.tsx";

function leadOf({ students, lastYear }: Report): string {
  if (students.hasRoster)
    return `This year's roster${lastYear === null ? "" : `, with tests up to spring ${lastYear}`}.`;
  const tested = lastYear === null ? "" : `As of spring ${lastYear}. `;
  return `${tested}For today's classes, add a roster under Check.`;
}

export function StudentsView({ results }: { results: Results }): VNode {
  const { report, roster } = results;
  return (
    <>
      <div class="spread">
        <ViewHeading title="Students">{leadOf(report)}</ViewHeading>
        {roster.matches.value.length > 0 && <ListActions results={results} />}
      </div>
      {report.noForecasts !== null && (
        <div class="notice spread">
          <p>
            <strong>There are no forecasts for this file.</strong> {shownMessage(report.noForecasts)} If your
            district has saved a model, you can use that instead.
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
      <RosterCard results={results} />
      <HowToRead report={report} />
      {report.notes.length > 0 && (
        <Disclosure label={`${countOf(report.notes.length, "note")} on these results`}>
          <Sentences items={report.notes} />
        </Disclosure>
      )}
      <OtherDownloads results={results} />
    </>
  );
}

function ListActions({ results }: { results: Results }): VNode {
  const matches = results.roster.matches.value;
  return (
    <div class="actions list-actions">
      <button type="button" onClick={() => goTo({ view: "list" })}>
        Print the list
      </button>
      <button type="button" onClick={() => goTo({ view: "print", students: matches })}>
        Print a page for each
      </button>
      <button type="button" onClick={() => downloadRoster(results, matches, "xlsx")}>
        {withNames("This list for Excel")}
      </button>
    </div>
  );
}

function OtherDownloads({ results }: { results: Results }): VNode {
  const { report, roster } = results;
  const link = (label: string, onClick: () => void) => (
    <button type="button" class="link" onClick={onClick}>
      {label}
    </button>
  );
  return (
    <div class="actions">
      {link("Save the settings", downloadSettings)}
      {link(withNames("This list as CSV"), () => downloadRoster(results, roster.matches.value, "csv"))}
      {report.noForecasts === null &&
        link(withNames("Download all forecasts"), () => downloadExport(results, { table: "forecasts" }))}
      {report.hasDomains &&
        link(withNames("Download all levels"), () => downloadExport(results, { table: "levels" }))}
    </div>
  );
}

function RosterCard({ results }: { results: Results }): VNode {
  const { roster, report } = results;
  const card = useRef<HTMLDivElement>(null);
  const matches = roster.matches.value;
  const first = roster.page.value * PAGE_SIZE;
  const shown = [...matches.subarray(first, first + PAGE_SIZE)];
  const meaning = listMeaning(roster.filters.value.list, report, choices.value.longTermYears);
  const turnTo = (page: number): void => {
    roster.turnTo(page);
    card.current?.scrollIntoView();
  };
  return (
    <div class="card" ref={card}>
      <RosterFilters roster={roster} report={report} />
      <ListButtons roster={roster} />
      {meaning ? <p class="quiet wide">{meaning}</p> : <TargetRule results={results} />}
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
      <div class="spread">
        <p class="quiet" role="status">
          {shown.length === 0
            ? "No student matches."
            : `Showing ${count(first + 1)} to ${count(first + shown.length)} of ${countOf(matches.length, "student")}`}
        </p>
        <Pager
          of="students"
          page={roster.page.value}
          pages={Math.ceil(matches.length / PAGE_SIZE)}
          onChange={turnTo}
        />
      </div>
    </div>
  );
}

function HowToRead({ report }: { report: Report }): VNode {
  const { exitRecords, hasDomains, test, students, noForecasts } = report;
  const sentences = [
    hasDomains &&
      "Levels run from 1 to 5, in the order listening, speaking, reading, writing. A filled box is level 4 or 5. E is exempt, N is not attempted, – is no score, and ? is a score in a grade whose cut scores are unknown.",
    test.hasLevels &&
      "Levels and scores are as they were reported, with the change since the year before in parentheses. Where the levels were set afresh, both years are measured by the new ones.",
    students.targets &&
      (hasDomains
        ? "A target is for next spring. P1 is level 3 in one domain, P2 is that with level 2 in all, P3 is level 3 in all, and Proficient is level 4 in all."
        : "A target is for next spring. Its score is the lowest that meets it on that spring's test, in that grade. A student who has that score already may still miss it, since part of any score is luck on the day."),
    noForecasts === null &&
      "Chances are rounded to the nearest 5. “Likely to exit by” is the first spring by which exit is more likely than not. “Not by” names the last grade that the forecast reaches.",
    exitRecords,
  ];
  return (
    <Disclosure label="How to read this list">
      <Sentences items={sentences.filter((sentence) => typeof sentence === "string")} />
    </Disclosure>
  );
}
