import { expect, test } from "vitest";
import { quote, withoutQuotes } from "../../../web/base/wording.ts";
import { standInsOf } from "../../../web/ui/state/stand-ins.ts";

test.for([1, 3200, 3201, 20_000])("%i students get a label each, in order, and none is a number", (count) => {
  const students = { entries: count };
  const labels = Array.from(standInsOf(students).order, standInsOf(students).labelOf);
  expect(new Set(labels).size).toBe(count);
  expect(labels).toEqual(labels.toSorted());
  expect(labels.filter((label) => !/^[A-Z](\d[A-Z])+$/.test(label))).toEqual([]);
});

test("the same students are labeled otherwise the next time", () => {
  expect(standInsOf({ entries: 50 }).order).not.toEqual(standInsOf({ entries: 50 }).order);
});

test("a message loses all that it quotes but the schools, also a name with quotation marks in it", () => {
  const message = `Such as ${quote('Roberto "Beto" Díaz')} and ${quote("0042")} at ${quote("Elm")}.`;
  expect(withoutQuotes(message, ["Elm"])).toBe('Such as (hidden) and (hidden) at "Elm".');
});
