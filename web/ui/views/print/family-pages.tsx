// A batch of family pages, under the choices that shape them.

import type { VNode } from "preact";
import { useMemo } from "preact/hooks";
import { wordingPicker } from "../../../analysis/families/batch.ts";
import { homeLanguagesOf } from "../../../analysis/families/home-language.ts";
import { type Wording, wordingOrEnglish } from "../../../analysis/families/languages.ts";
import type { Families } from "../../../analysis/families/notice.ts";
import { SPANISH } from "../../../analysis/families/phrases.ts";
import { Checkbox } from "../../parts/checkbox.tsx";
import type { Choice } from "../../parts/select.tsx";
import { TextField } from "../../parts/text-field.tsx";
import { choose, choices as settings } from "../../state/choices.ts";
import { chooseForFamilies, downloadMailMerge } from "../../state/family.ts";
import { useAnswer } from "../../state/planning.ts";
import type { Results } from "../../state/results.ts";
import { shownMessage } from "../../wording/messages.ts";
import { withNames } from "../../wording/names.ts";
import { RuleNotice } from "../students/standing-notices.tsx";
import { FamilyLanguages } from "./family-languages.tsx";
import { FamilySheet } from "./family-sheet.tsx";

/** More English learners than one school has. */
export const MOST_FAMILIES = 2000;

const HOME = null;

/** The language of each of a child's pages. */
const SIDES = {
  home: [HOME],
  homeAndEnglish: [HOME, "English"],
  en: ["English"],
  es: ["Spanish"],
  both: ["English", "Spanish"],
};
export type FamilyVersion = keyof typeof SIDES;

export const FAMILY_VERSIONS: Choice<FamilyVersion>[] = [
  ["home", "For families, in the home language"],
  ["homeAndEnglish", "For families, in the home language and English"],
  ["en", "For families, in English"],
  ["es", "For families, in Spanish"],
  ["both", "For families, in English and Spanish"],
];

export const pagesEach = (version: FamilyVersion): number => SIDES[version].length;

/** Null until the worker has answered. */
export function useFamilies(results: Results): Families | null {
  const { report, worker } = results;
  const answer = useAnswer(results, null, async () => ({ value: await worker.service.familyColumns() }));
  const homeLanguages = useMemo(() => homeLanguagesOf(report.students), [report]);
  if (!answer || "problems" in answer) return null;
  const district = {
    name: settings.value.districtName.trim(),
    contact: settings.value.districtContact.trim(),
  };
  return { report, columns: answer.value, homeLanguages, choices: settings.value.familyPages, district };
}

interface BatchProps {
  families: Families;
  students: Int32Array;
  version: FamilyVersion;
}

function wordingsFor({
  families: { homeLanguages, choices },
  version,
}: BatchProps): (entry: number) => Wording[] {
  const atHome = wordingPicker(homeLanguages, choices);
  const sides = SIDES[version].map((side) =>
    side === HOME ? HOME : wordingOrEnglish(choices.translations ?? {}, side),
  );
  return (entry) => sides.map((side) => side ?? atHome(entry));
}

export function FamilyOptions({ results, ...batch }: BatchProps & { results: Results }): VNode {
  const { families, students, version } = batch;
  const wordingsOf = wordingsFor(batch);
  const goals = results.report.students.targets?.about;
  return (
    <div class="card">
      <div class="roles">
        <TextField
          label="District's name"
          value={settings.value.districtName}
          maxLength={120}
          onChange={(typed) => {
            choose({ districtName: typed });
          }}
          waitsForEnd
        />
        <TextField
          label="Whom families can ask"
          placeholder="A name, and a phone or email"
          value={settings.value.districtContact}
          maxLength={200}
          onChange={(typed) => {
            choose({ districtContact: typed });
          }}
          waitsForEnd
        />
      </div>
      <div class="spread">
        <Checkbox
          label="Show the long-range forecast"
          checked={!families.choices.leavesForecastOff}
          onChange={(isShown) => chooseForFamilies({ leavesForecastOff: !isShown })}
        />
        <button type="button" class="link" onClick={() => downloadMailMerge(results, students)}>
          {withNames("This list for a mail merge")}
        </button>
      </div>
      <RuleNotice results={results} />
      {goals && !goals.isChosen && (
        <p class="notice">
          This year's goals are {shownMessage(goals.description)}. Check that your state sets them so before
          they go home.
        </p>
      )}
      {students.some((entry) => wordingsOf(entry).some(({ phrases }) => phrases === SPANISH)) && (
        <p class="notice">
          The Spanish was written by a language model. Have a fluent speaker read it before it goes home.
        </p>
      )}
      <FamilyLanguages
        results={results}
        families={families}
        students={students}
        isPicking={version.startsWith("home")}
      />
    </div>
  );
}

export function FamilySheets(batch: BatchProps): VNode {
  const wordingsOf = wordingsFor(batch);
  return (
    <>
      {Array.from(batch.students).flatMap((entry) =>
        wordingsOf(entry).map((wording, side, [front]) =>
          // The back stays empty, or printing on both sides would put the next child on it.
          side > 0 && wording.language === front.language ? (
            <div key={`${entry} ${side}`} class="sheet blank" />
          ) : (
            <FamilySheet key={`${entry} ${side}`} families={batch.families} entry={entry} wording={wording} />
          ),
        ),
      )}
    </>
  );
}
