// What the page saves from an analysis, beside the outputs of the commands.

import { TooLittleData } from "../../base/too-little-data.ts";
import { pageWithModel } from "../../io/formats/page-with-model.ts";
import type { Context } from "../request.ts";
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
