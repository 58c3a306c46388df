import { expect, test } from "vitest";
import { FAMILY_WORDING, familyAmount } from "../../../web/ui/wording/family.ts";

const { en, es } = FAMILY_WORDING;

const phrasesIn = (value): string[] =>
  typeof value === "object"
    ? Object.values(value).flatMap(phrasesIn)
    : [typeof value === "function" ? value(2, 2) : value];

test("every phrase is translated", () => {
  const [english, spanish] = [en, es].map(phrasesIn);
  expect(spanish).toHaveLength(english.length);
  expect(spanish.filter((phrase) => english.includes(phrase))).toEqual([]);
});

test("a family is never told 0 or 100", () => {
  expect([0, 0.61, 1].map((chance) => familyAmount(es, chance))).toEqual([
    "menos de 5",
    "unos 60",
    "más de 95",
  ]);
});
