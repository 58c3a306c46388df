// What a solver recovers from the shared tables of 20 simulated districts, and how many schools keep their totals.
import assert from "node:assert";
import { attackDistrict } from "../../worlds/shared-tables.ts";

const DISTRICTS = 20;
const [FEWEST, MOST] = [60, 5000];

const results = [];
for (let seed = 1; seed <= DISTRICTS; seed++) {
  const students = Math.round(FEWEST * (MOST / FEWEST) ** ((seed - 1) / (DISTRICTS - 1)));
  const { tried, recovered, largeSchools, withTotals, tables } = await attackDistrict(seed, students);
  const hidden = tables.exits.filter(({ exits }) => exits === "*").length;
  results.push({
    students,
    tried,
    recovered: recovered.length,
    largeSchools,
    withTotals,
    rows: tables.exits.length,
    hidden,
  });
  console.log(`District ${seed}, of ${students} students: ${recovered.length} of ${tried} recovered.`);
  for (const fact of recovered) console.log(`District ${seed} gives away ${fact}.`);
}
console.table(results);
const total = (figure) => results.reduce((sum, result) => sum + result[figure], 0);
console.log(`${total("recovered")} of ${total("tried")} facts recovered.`);
console.log(`${total("withTotals")} of ${total("largeSchools")} schools of 30 or more keep their totals.`);
assert.equal(total("recovered"), 0);
assert(total("withTotals") >= 0.9 * total("largeSchools"));
