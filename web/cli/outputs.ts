// No output may overwrite an input, or another output.

import { InputError } from "../base/problem.ts";
import { isSameFile, isSameOutput, isStandardOutput } from "./disk.ts";

const OUTPUTS = {
  account: "--account",
  saveMapping: "--save-mapping",
  saveSettings: "--save-settings",
  saveCuts: "--save-cuts",
  saveDraws: "--save-draws",
  saveDesign: "--save-design",
  save: "--save",
  savePage: "--save-page",
  savePhrases: "--save-phrases",
  workbook: "--workbook",
};

export type OutputFlags = Partial<Record<keyof typeof OUTPUTS, string>>;

export function checkNothingIsOverwritten(read: string[], flags: OutputFlags): void {
  const written = Object.entries(OUTPUTS).flatMap(([flag, option]) => {
    const path = flags[flag as keyof OutputFlags];
    return path ? { option, path } : [];
  });
  for (const [index, { option, path }] of written.entries()) {
    if (read.some((other) => isSameFile(other, path))) {
      throw new InputError({
        file: path,
        message: `${option} would overwrite a file that is being read.`,
        fix: "Give it a new name, outside the folders being read.",
      });
    }
    const rival = isStandardOutput(path)
      ? "the printed result"
      : written.slice(0, index).find((other) => isSameOutput(other.path, path))?.option;
    if (!rival) continue;
    throw new InputError({
      file: path,
      message: `${option} and ${rival} would overwrite each other.`,
      fix: "Give each a file of its own.",
    });
  }
}
