import type { VNode } from "preact";
import { quote, quoteList } from "../../../base/wording.ts";
import type { FileAccount } from "../../../io/columns/account.ts";
import type { Role } from "../../../io/columns/columns.ts";
import type { InspectedFile } from "../../../io/columns/inspect-columns.ts";
import { Card } from "../../parts/card.tsx";
import { Segments } from "../../parts/segments.tsx";
import { Sentences } from "../../parts/sentences.tsx";
import { changeInputs, type Draft, latestInputs } from "../../state/draft.ts";

const MEANINGS: Partial<Record<Role, string>> = {
  student: "the ID",
  name: "the name",
  first_name: "the first name",
  school: "this year's school",
  grade: "this year's grade",
  entry: "the date of becoming an English learner",
  exit_date: "the date of exit from English learner status",
  school_entry: "the date of starting at the school",
  school_exit: "the date of leaving the school",
  status: "who is enrolled, or an English learner",
  enrollment_status: "who is enrolled",
  learner_status: "who is an English learner",
  learner_status_date: "the date of that status",
  year: "the school year",
};

function columnSentences({ layout, columns, filterColumns, unusedColumns }: FileAccount): string[] {
  const taken = Object.entries(MEANINGS).flatMap(([role, meaning]) => {
    const header = columns[role as Role];
    return header ? `${quote(header)} as ${meaning}` : [];
  });
  return [
    layout !== null && `Recognized: ${layout}.`,
    `Taken: ${taken.join(", ")}.`,
    filterColumns.length > 0 && `Kept to filter and group by: ${quoteList(filterColumns, 40)}.`,
    unusedColumns.length > 0 && `Not kept, and in no export: ${quoteList(unusedColumns, 40)}.`,
  ].filter((sentence) => sentence !== false);
}

function Roster({ file: { name, headerSet }, read }: { file: InspectedFile; read?: FileAccount }): VNode {
  const answer = latestInputs().listsEveryone?.[headerSet] ?? read?.listsEveryone ?? null;
  return (
    <div class="stack">
      <Segments
        legend={`Does ${name} list every English learner who is enrolled now?`}
        value={answer}
        choices={[
          [true, "Yes, everyone"],
          [false, "No, only some"],
        ]}
        onChange={(isEveryone) =>
          changeInputs({
            enrollment: undefined,
            listsEveryone: { ...latestInputs().listsEveryone, [headerSet]: isEveryone === true },
          })
        }
      />
      <p class="quiet">
        {answer
          ? "It decides who is current, and their school and grade. Anyone who is not on it has left."
          : "Without a yes it only adds dates and columns, and the newest tests decide who is current."}
      </p>
      {read && <Sentences items={columnSentences(read)} />}
    </div>
  );
}

export function RosterCard({ draft: { check } }: { draft: Draft }): VNode | null {
  const rosters = check.columns?.files.filter(({ kind }) => kind === "rosters") ?? [];
  if (rosters.length === 0) return null;
  return (
    <Card title={rosters.length > 1 ? "Your rosters" : "Your roster"}>
      {rosters.map((file) => (
        <Roster
          key={file.name}
          file={file}
          read={check.reading?.account.files.find(({ name }) => name === file.name)}
        />
      ))}
    </Card>
  );
}
