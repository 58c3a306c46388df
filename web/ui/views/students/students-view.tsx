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
import type { FirstList, Results } from "../../state/results.ts";
import { NO_FILTERS, PAGE_SIZE } from "../../state/roster.ts";
import { goTo } from "../../state/route.ts";
import { downloadSettings } from "../../state/settings-file.ts";
import { wordsFor } from "../../wording/kinds.ts";
import { listMeaning } from "../../wording/lists.ts";
import { shownMessage } from "../../wording/messages.ts";
import { withNames } from "../../wording/names.ts";
import { count } from "../../wording/numbers.ts";
import { ClassSentence } from "./class-sentence.tsx";
import { ClassTable } from "./class-table.tsx";
import { ListChoices, ValueSelect } from "./list-choices.tsx";
import { AwaitingNotice, isRuleUnconfirmed } from "./standing-notices.tsx";
import { TargetRule } from "./target-rule.tsx";

/** What the list goes by, in one line. */
function Context({ results }: { results: FirstList }): VNode {
  const { test, lastYear, students } = results.report;
  const isUnconfirmed = isRuleUnconfirmed(results);
  return (
    <p class="quiet">
      {test.name || "Tests"}
      {lastYear !== null && ` to spring ${lastYear}`}
      {students.isRosterLastYears && " · Last year's roster, moved up a grade: add this year's under Files"}
      {test.rule && ` · Exit takes ${test.rule}`}
      {isUnconfirmed && (
        <>
          , a rule from before the new levels.{" "}
          <button type="button" class="link" onClick={() => goTo({ view: "check" })}>
            Confirm or change the rule
          </button>
        </>
      )}
    </p>
  );
}

export function StudentsView({ results }: { results: Results | FirstList }): VNode {
  const { report, roster } = results;
  const whole = "worker" in results ? results : null;
  const matches = roster.matches.value;
  const teachers = roster.columns.find(({ isTeacher }) => isTeacher);
  const meaning = listMeaning(roster.filters.value.list, report, choices.value.longTermYears);
  return (
    <div class="class-view">
      <div class="class-heading">
        <ViewHeading title="Students" />
        {teachers && <ValueSelect roster={roster} column={teachers} label="Teacher" any="All teachers" />}
        {matches.length > 0 && <ListActions results={whole} />}
      </div>
      <div>
        <p class="class-sentence" role="status">
          <ClassSentence report={report} entries={matches} />
          {!whole && " The chances are on their way."}
        </p>
        <Context results={results} />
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
      <AwaitingNotice report={report} />
      <ListChoices roster={roster} report={report} />
      {meaning && <p class="quiet">{meaning}</p>}
      {matches.length > 0 ? (
        <Pages results={results} isWaiting={!whole} />
      ) : (
        <NobodyMatches results={results} />
      )}
      {whole && <UnderTheList results={whole} />}
    </div>
  );
}

function UnderTheList({ results }: { results: Results }): VNode {
  const { report } = results;
  return (
    <>
      <TargetRule results={results} />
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

/** They wait for the results. */
function ListActions({ results }: { results: Results | null }): VNode {
  const matches = results?.roster.matches.value ?? new Int32Array();
  return (
    <div class="actions list-actions">
      <button type="button" disabled={!results} onClick={() => goTo({ view: "list" })}>
        Print the list
      </button>
      <button type="button" disabled={!results} onClick={() => goTo({ view: "print", students: matches })}>
        Print a page for each
      </button>
      <button
        type="button"
        disabled={!results}
        onClick={() => results && downloadRoster(results, matches, "xlsx")}
      >
        {withNames("Save for Excel")}
      </button>
    </div>
  );
}

function OtherDownloads({ results }: { results: Results }): VNode {
  const { report, roster } = results;
  const tables = [
    ...(report.noForecasts === null ? (["forecasts"] as const) : []),
    ...wordsFor(report.test).tables,
  ];
  const link = (label: string, onClick: () => void) => (
    <button key={label} type="button" class="link" onClick={onClick}>
      {label}
    </button>
  );
  return (
    <div class="actions quiet">
      {link("Save the settings", downloadSettings)}
      {link(withNames("This list as CSV"), () => downloadRoster(results, roster.matches.value, "csv"))}
      {tables.map((table) =>
        link(withNames(`Download all ${table}`), () => downloadExport(results, { table })),
      )}
    </div>
  );
}

function NobodyMatches({ results: { roster } }: { results: FirstList }): VNode {
  return (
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
  );
}

function Pages({
  results: { roster, report },
  isWaiting,
}: {
  results: FirstList;
  isWaiting: boolean;
}): VNode {
  const top = useRef<HTMLDivElement>(null);
  const matches = roster.matches.value;
  const first = roster.page.value * PAGE_SIZE;
  const shown = matches.subarray(first, first + PAGE_SIZE);
  // The focus goes with the eye, to the top of the new page.
  const turnTo = (page: number): void => {
    roster.turnTo(page);
    top.current?.focus({ preventScroll: true });
    top.current?.scrollIntoView();
  };
  return (
    <div class="class-table" ref={top} tabIndex={-1}>
      <ClassTable
        report={report}
        entries={shown}
        list={roster.filters.value.list}
        roster={roster}
        isWaiting={isWaiting}
      />
      {matches.length > PAGE_SIZE && (
        <div class="spread">
          <p class="quiet" role="status">
            Showing {count(first + 1)} to {count(first + shown.length)} of{" "}
            {countOf(matches.length, "student")}
          </p>
          <Pager
            of="students"
            page={roster.page.value}
            pages={Math.ceil(matches.length / PAGE_SIZE)}
            onChange={turnTo}
          />
        </div>
      )}
    </div>
  );
}

function HowToRead({ report }: { report: Report }): VNode {
  const { exitRecords, students, noForecasts, savedModel } = report;
  const sentences = [
    "In the picture, the large dot is the latest test and the small ones are earlier tests, as far from it as their reported levels were. The dotted line is where exit begins.",
    noForecasts === null &&
      "Next spring's result should fall within the pale bar 8 times in 10. It can lie below today's dot, since each grade asks more.",
    wordsFor(report.test).pictureNote,
    students.judged.length > 0 &&
      "Among the domains, E is exempt, N is not attempted, – is no score, and ? is a score whose grade's cuts are unknown.",
    students.targets &&
      "A target is for next spring. A student who has reached it already may still miss it, since part of any score is luck on the day.",
    "“Year 4” is a student's fourth as an English learner. “Year 4+” means that the files do not show when they began.",
    noForecasts === null &&
      "Chances are rounded to the nearest 5. “Likely to exit by” is the first spring by which exit is more likely than not. “Not by” names the last grade that the forecast reaches.",
    savedModel?.oneTestEach &&
      "These forecasts rest on one test each. Add your students' earlier years to get surer ones.",
    !students.hasRoster &&
      "Grades and years are those of the latest test. For today's classes, add this year's roster to your files.",
    exitRecords,
  ];
  return (
    <Disclosure label="How to read this list">
      <Sentences items={sentences.filter((sentence) => typeof sentence === "string")} />
    </Disclosure>
  );
}
