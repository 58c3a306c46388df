import { indices } from "../../base/arrays.ts";
import { DOMAINS } from "../../cohort/cohort.ts";
import type { Engine } from "../../engine/engine.ts";
import { NO_ANSWER } from "../../engine/generated/constants.ts";
import { matrixRow } from "../../engine/matrices.ts";
import { SIMULATED_HEADER } from "../../io/columns/columns.ts";
import type { Sheet } from "./exports.ts";
import { engineDesign, type PlannedItem } from "./item-plan.ts";
import { matrixOfRows, unitDiagonal } from "./matrices.ts";

const SCHOOLS = ["Alder", "Birch", "Cedar", "Elm", "Hazel", "Maple"];
// Built-in cuts cover all four domains in this grade.
const GRADE = 3;

interface Blueprint {
  dimensions: readonly string[];
  means: number[];
  correlation: number;
  itemsEach: number;
  categoriesOf(dimension: string, number: number): number;
  /** The first this many items are the same on every occasion. */
  anchors: number;
}

export const ITEM_DESIGNS = {
  domains: {
    dimensions: DOMAINS,
    means: [0, 0, 0, 0],
    correlation: 0.75,
    itemsEach: 8,
    categoriesOf: (domain) => (domain === "speaking" || domain === "writing" ? 4 : 2),
    anchors: 0,
  },
  growth: {
    dimensions: ["prior", "current"],
    means: [0, 0.5],
    correlation: 0.8,
    itemsEach: 18,
    categoriesOf: (_, number) => (number % 3 === 0 ? 3 : 2),
    anchors: 6,
  },
} satisfies Record<string, Blueprint>;

export interface ItemSimulation {
  design: keyof typeof ITEM_DESIGNS;
  students: number;
  seed: number;
}

export function simulateItemTest(
  engine: Engine,
  { design, students, seed }: ItemSimulation,
): { responses: Sheet; design: Sheet } {
  const { dimensions, means, correlation, itemsEach, categoriesOf, anchors }: Blueprint =
    ITEM_DESIGNS[design];
  const items = dimensions.flatMap((dimension, d) =>
    indices(itemsEach + 1, 1).map(
      (number): PlannedItem => ({
        name: `${dimension}${number}`,
        row: 0,
        loadings: unitDiagonal(dimensions.length)[d],
        anchor: number <= anchors ? `anchor${number}` : null,
        categories: indices(categoriesOf(dimension, number)),
        guessing: false,
        reason: null,
      }),
    ),
  );
  const { responses } = engine.simulateItemTest({
    design: engineDesign(items),
    means,
    correlation: matrixOfRows(unitDiagonal(dimensions.length, correlation)),
    students,
    missingShare: 0.02,
    seed,
  });
  return {
    responses: {
      header: ["student", "school", "grade", SIMULATED_HEADER, ...items.map(({ name }) => name)],
      rows: indices(students).map((student) => [
        `S${String(student + 1).padStart(4, "0")}`,
        SCHOOLS[Math.floor((student * SCHOOLS.length) / students)],
        GRADE,
        1,
        ...matrixRow(responses, student).map((answer) => (answer === NO_ANSWER ? null : answer)),
      ]),
    },
    design: {
      header: ["item", ...dimensions, ...(anchors > 0 ? ["anchor"] : [])],
      rows: items.map(({ name, loadings, anchor }) => [name, ...loadings, ...(anchors > 0 ? [anchor] : [])]),
    },
  };
}
