import { utf8fromString } from "@exodus/bytes/utf8.js";
import table from "../../../public/elpa21-cuts.csv?raw";
import { type DomainCuts, levelCutsIn } from "../../cohort/cuts.ts";
import { mapPeriods } from "../../cohort/periods.ts";
import { readCuts } from "./read-cuts.ts";

/** The cuts that have a published source. Some grades and domains have none. */
export function elpa21Cuts(): DomainCuts {
  const cuts = readCuts({ name: "elpa21-cuts.csv", bytes: utf8fromString(table) });
  if (cuts.kind !== "domains") throw new Error("The built-in ELPA21 cuts are not by domain.");
  return cuts;
}

/** The rows of `own` fill in or replace the built-in ones. */
export function withElpa21Cuts(own: DomainCuts): DomainCuts {
  const { rows } = elpa21Cuts();
  return mapPeriods(
    own,
    (table): DomainCuts => ({
      kind: "domains",
      rows: [...rows.filter(({ grade, domain }) => !levelCutsIn(table, grade, domain)), ...table.rows],
    }),
  );
}
