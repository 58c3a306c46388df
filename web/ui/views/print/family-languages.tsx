import type { VNode } from "preact";
import { countLanguages, fallbackNotes, type LanguageCount } from "../../../analysis/families/batch.ts";
import { BUILT_IN, unfinishedNotes, wordingFor } from "../../../analysis/families/languages.ts";
import type { Families } from "../../../analysis/families/notice.ts";
import { listed } from "../../../base/wording.ts";
import { DataTable } from "../../parts/data-table.tsx";
import { Disclosure } from "../../parts/disclosure.tsx";
import { FileButton } from "../../parts/file-button.tsx";
import { Sentences } from "../../parts/sentences.tsx";
import { reportFailure } from "../../state/failure.ts";
import { chooseForFamilies, downloadPhrases, loadedPhrases, loadPhrases } from "../../state/family.ts";
import type { Results } from "../../state/results.ts";
import { shownMessage, shownProblem } from "../../wording/messages.ts";
import { shownGroup } from "../../wording/names.ts";
import { count } from "../../wording/numbers.ts";

function Loaded(): VNode | null {
  const loaded = loadedPhrases.value;
  if (!loaded) return null;
  if ("problems" in loaded) {
    return (
      <div class="card trouble" role="alert">
        <strong>No phrases were loaded.</strong>
        <Sentences items={loaded.problems.map(shownProblem)} />
      </div>
    );
  }
  return (
    <p role="status">
      {loaded.languages.length > 0
        ? `Loaded ${listed(loaded.languages)}. Save your settings to keep the phrases.`
        : "Nothing in that file was filled in or changed."}
    </p>
  );
}

function LanguageTable({
  families: { choices, homeLanguages },
  counts,
}: {
  families: Families;
  counts: LanguageCount[];
}): VNode {
  const { translations = {}, writtenIn } = choices;
  const ready = [...new Set([...BUILT_IN.keys(), ...Object.keys(translations)])].filter((name) =>
    wordingFor(translations, name),
  );
  const nameOf = ({ home, students, wording }: LanguageCount): string =>
    wording?.language === home ? home : shownGroup(home, students);
  return (
    <>
      <p class="quiet">Home languages come from the column {listed(homeLanguages.headers)}.</p>
      <DataTable<LanguageCount>
        caption="Home languages"
        rows={counts}
        columns={[
          { heading: "Home language", cell: nameOf },
          { heading: "Students", cell: ({ students }) => count(students) },
          {
            heading: "Written to in",
            words: true,
            cell: (row) => (
              <select
                aria-label={`Language for ${nameOf(row)}`}
                value={row.wording?.language ?? ""}
                onChange={({ currentTarget: { value } }) => {
                  const { [row.home]: _, ...others } = writtenIn ?? {};
                  chooseForFamilies({ writtenIn: value ? { ...others, [row.home]: value } : others });
                }}
              >
                {!wordingFor(translations, row.home) && (
                  <option value="">English, until it is translated</option>
                )}
                {ready.map((name) => (
                  <option key={name}>{name}</option>
                ))}
              </select>
            ),
          },
        ]}
      />
    </>
  );
}

interface FamilyLanguagesProps {
  results: Results;
  families: Families;
  students: Int32Array;
  /** The batch goes by each child's home language. */
  isPicking: boolean;
}

export function FamilyLanguages({ results, families, students, isPicking }: FamilyLanguagesProps): VNode {
  const { homeLanguages, choices } = families;
  const counts = countLanguages(homeLanguages, choices, students);
  const notes = [
    ...unfinishedNotes(choices.translations ?? {}),
    ...(isPicking ? fallbackNotes(counts, students.length) : []),
  ];
  return (
    <>
      {notes.map((note) => (
        <p key={note} class="notice">
          {shownMessage(note)}
        </p>
      ))}
      <Disclosure label="Languages and translations">
        <p>
          To add a language, or to correct the Spanish, have your translator fill in the phrases in a
          spreadsheet, and load it here. The file holds no student.
        </p>
        <div class="actions">
          <button type="button" onClick={() => downloadPhrases(results)}>
            Download the phrases
          </button>
          <FileButton
            label="Load phrases"
            takesDrops
            onFiles={(picked) => loadPhrases(results, picked).catch(reportFailure)}
          />
        </div>
        <Loaded />
        {counts.length > 0 && <LanguageTable families={families} counts={counts} />}
      </Disclosure>
    </>
  );
}
