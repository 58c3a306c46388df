import type { Outcome } from "../../app/outcome.ts";
import { saveCsv, saveFile } from "../save-file.ts";
import { failure } from "./failure.ts";

/** By a name's ending. */
const TYPES: Record<string, string> = {
  xlsx: "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
  json: "application/json",
  html: "text/html",
};

/** Saves what the worker made, or says why it made nothing. */
export function saveMade(name: string, made: Outcome<Blob | null> | null): void {
  if (made && "problems" in made) failure.value = { refused: made.problems };
  if (!made || "problems" in made || !made.value) return;
  const type = TYPES[name.split(".").at(-1) as string];
  if (type) saveFile(name, made.value, type);
  else saveCsv(name, made.value);
}
