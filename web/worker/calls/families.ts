import {
  type FamilyColumns,
  familyColumnsOf,
  type Outcome,
  outcomeOf,
  readPhraseFiles,
  type Translations,
} from "../../app/index.ts";
import type { InputFile } from "../../base/input-file.ts";
import { heldAnalysis } from "../held.ts";

export function familyColumns(): FamilyColumns {
  return familyColumnsOf(heldAnalysis().observed.cohort);
}

export function phrases(files: InputFile[], earlier: Translations): Promise<Outcome<Translations>> {
  return outcomeOf(readPhraseFiles(files, earlier));
}
