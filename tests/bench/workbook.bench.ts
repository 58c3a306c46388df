// The whole command on a workbook, beside the same rows as CSV.
import assert from "node:assert";
import { readFileSync, writeFileSync } from "node:fs";
import XLSX from "@e965/xlsx";
import Papa from "papaparse";
import { districtFile } from "./inputs.ts";
import { COMMAND, compareProcesses } from "./measure.ts";

const csv = districtFile(28_000);
const workbook = csv.replace(/csv$/, "xlsx");
const { data } = Papa.parse(readFileSync(csv, "utf8"), { dynamicTyping: true, skipEmptyLines: true });
const book = XLSX.utils.book_new(XLSX.utils.aoa_to_sheet(data, { dense: true }));
// With a table of shared texts, as Excel saves one.
writeFileSync(workbook, XLSX.write(book, { type: "buffer", bookSST: true, compression: true }));

for (const task of ["forecast", "classify"]) {
  const lines = [csv, workbook].map((file) => [process.execPath, COMMAND, task, file, "--format", "csv"]);
  const outputs = compareProcesses(`${task}, for 28,000 students`, ["CSV", "a workbook"], lines, 3);
  assert(readFileSync(outputs[0]).equals(readFileSync(outputs[1])));
}
