import fc from "fast-check";
import { expect, test } from "vitest";
import { ranksOf, sortStudents } from "../../../../web/analysis/students/student-order.ts";
import { distinctValues, kindsOf } from "../../../../web/base/distinct.ts";
import { packTexts, searchFor, textAt, unpackTexts } from "../../../../web/base/packed-texts.ts";
import { tableOf } from "../../student-tables.ts";

const anyNumber = fc.oneof(
  fc.constantFrom(0, -0, 1, Number.NaN, Infinity),
  fc.integer({ min: -40, max: 40 }),
  fc.double(),
);
const MANY = { maxLength: 600, size: "max" } as const;

test.for([
  ["any numbers", anyNumber],
  ["small whole numbers", fc.integer({ min: -9, max: 9 })],
])("rows of %s are of one kind exactly when their values are the same", ([, number]) => {
  fc.assert(
    fc.property(fc.array(fc.tuple(number, fc.nat(2)), MANY), (rows) => {
      const keys = rows.map(String);
      const distinct = [...new Set(keys)];
      const values = Float64Array.from(rows, ([value]) => value);
      const { kind, first } = kindsOf([values, Int32Array.from(rows, ([, code]) => code)]);
      expect([...kind]).toEqual(keys.map((key) => distinct.indexOf(key)));
      expect([...first]).toEqual(distinct.map((key) => keys.indexOf(key)));
      const sorted = [...new Set(values)].filter((value) => !Number.isNaN(value)).sort((a, b) => a - b);
      expect(Array.from(distinctValues(values), String)).toEqual(sorted.map(String));
    }),
  );
});

test("sorting by ranks agrees with a stable sort by comparison", () => {
  fc.assert(
    fc.property(fc.array(anyNumber, { ...MANY, minLength: 1 }), fc.boolean(), (scores, descending) => {
      const order = [...scores.keys()].reverse();
      const isAfter = (a, b) => (Number.isNaN(a) ? !Number.isNaN(b) : descending ? a < b : a > b);
      const expected = order.toSorted(
        (a, b) => isAfter(scores[a], scores[b]) - isAfter(scores[b], scores[a]),
      );
      const ranks = ranksOf(tableOf(scores.map((score) => ({ score }))));
      expect([...sortStudents(ranks, Int32Array.from(order), { key: "score", descending })]).toEqual(
        expected,
      );
    }),
  );
});

test("packed texts come back as they were, and a search finds the ones that hold the word", () => {
  const unit = fc.constantFrom("a", "b", "é", "\uFEFF", "𝒜");
  fc.assert(
    fc.property(
      fc.array(fc.string({ unit }), MANY),
      fc.string({ unit, minLength: 1, maxLength: 2 }),
      (texts, word) => {
        const packed = packTexts(texts);
        const indices = [...texts.keys()];
        expect(indices.map((index) => textAt(packed, index))).toEqual(texts);
        expect(unpackTexts(packed)).toEqual(texts);
        expect(indices.map(searchFor(packed, word))).toEqual(texts.map((text) => text.includes(word)));
      },
    ),
  );
});
