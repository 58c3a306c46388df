import { expect, test } from "vitest";
import { chance, chanceRange, filledIcons, ofHundred, shortChance } from "../../../web/ui/wording/chances.ts";

const EVERY_CHANCE = Array.from({ length: 1001 }, (_, thousandths) => thousandths / 1000);

test.for([
  [0, "under 5%", "fewer than 5"],
  [0.024, "under 5%", "fewer than 5"],
  [0.026, "5%", "about 5"],
  [0.61, "60%", "about 60"],
  [0.974, "95%", "about 95"],
  [0.976, "over 95%", "more than 95"],
  [1, "over 95%", "more than 95"],
] as const)("%d reads as %s", ([probability, asPercent, asFrequency]) => {
  expect([chance(probability), ofHundred(probability)]).toEqual([asPercent, asFrequency]);
});

test("every chance is a multiple of 5, and never 0 or 100", () => {
  for (const word of [chance, shortChance, ofHundred]) {
    const shown = new Set(EVERY_CHANCE.map((probability) => Number(/\d+/.exec(word(probability))?.[0])));
    expect([...shown]).toEqual(Array.from({ length: 19 }, (_, step) => 5 * (step + 1)));
  }
});

test("the icons are never all empty or all filled", () => {
  expect([0, 0.61, 1].map(filledIcons)).toEqual([2, 60, 98]);
});

test("a range is shortened where an end is open, or both round alike", () => {
  expect(chanceRange({ estimate: 0.6, low: 0.44, high: 0.99 })).toBe("45% or more");
  expect(chanceRange({ estimate: 0.05, low: 0.01, high: 0.11 })).toBe("up to 10%");
  expect(chanceRange({ estimate: 0.6, low: 0.44, high: 0.71 })).toBe("45% to 70%");
  expect(chanceRange({ estimate: 0.01, low: 0, high: 0.02 })).toBe("under 5%");
});
