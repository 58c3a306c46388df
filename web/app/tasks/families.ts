// The family page's fields for a mail merge, and the phrases for a translator.

import { countLanguages, fallbackNotes } from "../../analysis/families/batch.ts";
import { homeLanguagesOf } from "../../analysis/families/home-language.ts";
import { unfinishedNotes, withTranslations } from "../../analysis/families/languages.ts";
import { mailMergeTable } from "../../analysis/families/mail-merge.ts";
import { familyColumnsOf } from "../../analysis/families/notice.ts";
import { phraseTable } from "../../analysis/families/phrase-table.ts";
import { readPhraseFiles } from "../../analysis/families/read-phrases.ts";
import type { InputFile } from "../../base/input-file.ts";
import { type Cell, csvPieces, type NamedTable } from "../../io/formats/write-csv.ts";
import { workbookPieces } from "../../io/formats/write-workbook.ts";
import { asObjects } from "../lazy-lists.ts";
import { loadCohort } from "../load-cohort.ts";
import type { Context, Output } from "../request.ts";
import { listedEntries } from "../selection.ts";
import { analyseLoaded } from "./forecasts.ts";

export interface FamiliesOutput extends Output<{ rows: Iterable<Record<string, Cell>>; notes: string[] }> {
  table: NamedTable;
  /** These two are .xlsx files, in pieces. */
  workbook(): Iterable<Uint8Array>;
  phrases(): Iterable<Uint8Array>;
}

/** The two options take the place of what the settings hold. */
export async function families(
  context: Context,
  { phrases = [], leavesForecastOff }: { phrases?: InputFile[]; leavesForecastOff?: boolean },
): Promise<FamiliesOutput> {
  const { settings, host } = context;
  const saved = settings.familyPages ?? {};
  const translations = withTranslations(saved.translations ?? {}, await readPhraseFiles(phrases));
  const choices = { ...saved, translations, leavesForecastOff: leavesForecastOff ?? saved.leavesForecastOff };
  const { report, observed } = await analyseLoaded(context, await loadCohort(context));
  const entries = listedEntries(observed.cohort, report, settings);
  const homeLanguages = homeLanguagesOf(report.students);
  const counts = countLanguages(homeLanguages, choices, entries);
  const notes = [...unfinishedNotes(translations), ...fallbackNotes(counts, entries.length)];
  host.onNotes?.(notes);
  const district = { name: settings.districtName ?? "", contact: settings.districtContact ?? "" };
  const columns = familyColumnsOf(observed.cohort);
  const table = mailMergeTable({ report, columns, homeLanguages, choices, district }, entries);
  return {
    table,
    data: { rows: asObjects(table), notes },
    csv: () => csvPieces(table.header, table.rows),
    workbook: () => workbookPieces([table]),
    phrases: () =>
      workbookPieces([
        phraseTable(
          translations,
          counts.map(({ home }) => home),
        ),
      ]),
  };
}
