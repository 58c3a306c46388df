import { utf8fromString } from "@exodus/bytes/utf8.js";
import table from "../../../public/elpa21-cuts.csv?raw";
import type { InputFile } from "../../base/input-file.ts";
import type { Cuts, DomainCuts } from "../../cohort/cuts.ts";
import { readCuts } from "./read-cuts.ts";

/** The cuts that have a published source. Some grades and domains have none. */
export function elpa21Cuts(): DomainCuts {
  const cuts = readCuts({ name: "elpa21-cuts.csv", bytes: utf8fromString(table) });
  if (cuts.kind !== "domains") throw new Error("The built-in ELPA21 cuts are not by domain.");
  return cuts;
}

/** For the test "elpa21", a file's rows fill in or replace the built-in ones. */
export function readCutsFor(test: string | null | undefined, file: InputFile): Cuts {
  const own = readCuts(file);
  if (test !== "elpa21" || own.kind !== "domains") return own;
  const builtIn = elpa21Cuts().rows.filter(
    ({ grade, domain }) => !own.rows.some((row) => row.grade === grade && row.domain === domain),
  );
  return { kind: "domains", rows: [...builtIn, ...own.rows] };
}
