// The family page's fields for a mail merge, and the phrases for a translator.

import { countLanguages, fallbackNotes } from "../../analysis/families/batch.ts";
import { homeLanguagesOf } from "../../analysis/families/home-language.ts";
import { unfinishedNotes, withTranslations } from "../../analysis/families/languages.ts";
import { mailMergeTable } from "../../analysis/families/mail-merge.ts";
import { familyColumnsOf } from "../../analysis/families/notice.ts";
import { phraseTable } from "../../analysis/families/phrase-table.ts";
import { readPhraseFiles } from "../../analysis/families/read-phrases.ts";
import type { InputFile } from "../../base/input-file.ts";
import { everyIndex } from "../../base/typed-arrays.ts";
import { type Cell, csvPieces, type NamedTable } from "../../io/formats/write-csv.ts";
import { workbookPieces } from "../../io/formats/write-workbook.ts";
import { asObjects } from "../lazy-lists.ts";
import type { Context, Output } from "../request.ts";
import { listedEntries } from "../selection.ts";
import { analysis } from "./forecasts.ts";

export interface FamiliesOutput extends Output<{ rows: Iterable<Record<string, Cell>>; notes: string[] }> {
  table: NamedTable;
  /** These two are .xlsx files, in pieces. */
  workbook(): Iterable<Uint8Array>;
  phrases(): Iterable<Uint8Array>;
}

/** The options take the place of what the settings hold. `students` point into the report's. */
export async function families(
  context: Context,
  {
    phrases = [],
    leavesForecastOff,
    students,
  }: { phrases?: InputFile[]; leavesForecastOff?: boolean; students?: Int32Array },
): Promise<FamiliesOutput> {
  const { settings, host } = context;
  const saved = settings.familyPages ?? {};
  const earlier = saved.translations ?? {};
  const translations = withTranslations(earlier, await readPhraseFiles(phrases, earlier));
  const choices = { ...saved, translations, leavesForecastOff: leavesForecastOff ?? saved.leavesForecastOff };
  const { report, observed } = await analysis(context);
  const entries = students ?? listedEntries(observed.cohort, report, settings);
  const homeLanguages = homeLanguagesOf(report.students);
  const counts = countLanguages(homeLanguages, choices, entries);
  const district = { name: settings.districtName ?? "", contact: settings.districtContact ?? "" };
  const columns = familyColumnsOf(observed.cohort);
  const table = mailMergeTable({ report, columns, homeLanguages, choices, district }, entries);
  const notes = [...unfinishedNotes(translations), ...fallbackNotes(counts, entries.length), ...table.notes];
  host.onNotes?.(notes);
  return {
    table,
    data: { rows: asObjects(table), notes },
    csv: () => csvPieces(table.header, table.rows),
    workbook: () => workbookPieces([table]),
    // A translator works for the district, so the file has every language, and not only this list's.
    phrases: () =>
      workbookPieces([
        phraseTable(
          translations,
          countLanguages(homeLanguages, choices, everyIndex(report.students.entries)).map(
            ({ home, wording }) => wording?.language ?? home,
          ),
        ),
      ]),
  };
}
