// Expected exits from a saved model, for classes whose files hold only the last one or two years.
import assert from "node:assert/strict";
import { mean, shortHistoryRatios } from "../../worlds/judge.ts";

const rows = {};
for (const switches of ["", "domains", "lag", "newcomers", "entry"]) {
  for (const [years, { whole, classes }] of Object.entries(
    await shortHistoryRatios(1, `n=4000 ${switches}`),
  )) {
    rows[`${switches || "no switch"}, last ${years}`] = {
      "all classes": Number(whole.toFixed(3)),
      classes: classes.length,
      "share within 15%": Number(
        mean(classes.map((ratio) => Number(Math.abs(ratio - 1) <= 0.15))).toFixed(2),
      ),
      furthest: Number(classes.reduce((a, b) => (Math.abs(b - 1) > Math.abs(a - 1) ? b : a)).toFixed(2)),
    };
  }
}
console.log(
  "Expected exits next spring, over those from the full history. A class is a school's current students.",
);
console.table(rows);
assert(Object.values(rows).every((row) => Math.abs(row["all classes"] - 1) <= 0.15));
