// What the page saves from an analysis, beside the outputs of the commands, and what it learns from a saved model.

import { aboutModel } from "../../analysis/saved/about.ts";
import { readModel } from "../../analysis/saved/read-model.ts";
import type { AboutModel } from "../../analysis/students/results.ts";
import { InputError } from "../../base/problem.ts";
import { TooLittleData } from "../../base/too-little-data.ts";
import { pageWithModel } from "../../io/formats/page-with-model.ts";
import type { Context, Settings } from "../request.ts";
import { type TableFormat, type TableRequest, writeTable } from "../tables.ts";
import { analysis } from "./forecasts.ts";

type Pieces = Iterable<string | Uint8Array>;

/** A list or a summary, of the students that the request gives. */
export async function table(
  context: Context,
  { of }: { of: TableRequest },
): Promise<Record<TableFormat, () => Pieces>> {
  const analysed = await analysis(context);
  const write = (format: TableFormat): Pieces =>
    writeTable(analysed, { ...context.settings, ...of }, format, context.host.progress);
  return { csv: () => write("csv"), xlsx: () => write("xlsx") };
}

/** The model for teachers: as JSON, or inside the page whose source is given. */
export async function share(context: Context): Promise<{ model(): string; page(html: string): string }> {
  const { saveModel, report } = await analysis(context);
  const json = saveModel(context.settings);
  if (json === null) throw new TooLittleData(report.noForecasts ?? "No model was fitted to these files.");
  return { model: () => json, page: (html) => pageWithModel(html, json) };
}

/** What the page needs to know of a saved model before it has any student. */
export async function aboutSavedModel({
  files,
  settings,
}: Context): Promise<{ data: AboutModel; settings: Settings }> {
  if (!files.model) throw new InputError({ message: "There is no saved model.", fix: "Add one." });
  return { data: aboutModel(readModel(files.model)), settings };
}
