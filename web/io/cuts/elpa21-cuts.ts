import { utf8fromString } from "@exodus/bytes/utf8.js";
import table from "../../../public/elpa21-cuts.csv?raw";
import type { DomainCuts } from "../../cohort/cuts.ts";
import { readCuts } from "./read-cuts.ts";

/** The cuts that have a published source. Some grades and domains have none. */
export function elpa21Cuts(): DomainCuts {
  const cuts = readCuts({ name: "elpa21-cuts.csv", bytes: utf8fromString(table) });
  if (cuts.kind !== "domains") throw new Error("The built-in ELPA21 cuts are not by domain.");
  return cuts;
}

/** The rows of `own` fill in or replace the built-in ones. */
export function withElpa21Cuts(own: DomainCuts): DomainCuts {
  const builtIn = elpa21Cuts().rows.filter(
    ({ grade, domain }) => !own.rows.some((row) => row.grade === grade && row.domain === domain),
  );
  return { ...own, rows: [...builtIn, ...own.rows] };
}
