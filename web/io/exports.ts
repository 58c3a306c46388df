import { mapped } from "../base/sequence.ts";
import type { ReadAccount } from "./columns/account.ts";
import { csvPieces } from "./formats/write-csv.ts";

/** Every row that was left out, changed or flagged. */
export function accountCsv({ entries }: ReadAccount): Iterable<string> {
  const header = ["file", "row", "student", "effect", "reason", "year"] as const;
  const rows = mapped(entries, (entry) => header.map((key) => entry[key]));
  return csvPieces([...header], rows);
}
