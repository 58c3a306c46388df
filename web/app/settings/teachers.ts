// The settings that travel in a saved model, so that a teacher's targets and family pages are the district's.

import { choicesToShare } from "../../analysis/families/batch.ts";
import { homeLanguagesOf } from "../../analysis/families/home-language.ts";
import { readModel } from "../../analysis/saved/read-model.ts";
import type { InputFile } from "../../base/input-file.ts";
import type { Cohort } from "../../cohort/cohort.ts";
import { attempt } from "../outcome.ts";
import type { Settings } from "../request.ts";
import { lastingSettings } from "./file.ts";
import { checkSettings } from "./schema.ts";

export function withTeachersSettings(
  modelJson: string,
  settings: Settings,
  { columns, state }: Cohort,
): string {
  const homeLanguages = homeLanguagesOf({ columns, entries: columns[0]?.codes.length ?? 0 });
  const familyPages = choicesToShare(homeLanguages, settings.familyPages ?? {});
  const shared = lastingSettings({ ...settings, state: state ?? undefined, familyPages }, ["teachers"]);
  return `${JSON.stringify({ ...JSON.parse(modelJson), settings: shared })}\n`;
}

/** As elsewhere in a model, what is not known is ignored. A damaged model is refused where it is used. */
export function teachersSettingsIn(model: InputFile): Settings {
  const read = attempt(() => readModel(model));
  const known = lastingSettings(("value" in read && read.value.settings) || {}, ["teachers"]);
  checkSettings(known, model.name);
  return known;
}
