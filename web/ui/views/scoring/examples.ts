import growthDesign from "../../../../public/example-growth-design.csv?raw";
import growthResponses from "../../../../public/example-growth-responses.csv?raw";
import itemDesign from "../../../../public/example-item-design.csv?raw";
import itemResponses from "../../../../public/example-item-responses.csv?raw";
import { stored } from "../../../worker/stored-files.ts";
import { asFile, EXAMPLES } from "../start/examples.ts";
import { EMPTY_FORM, type Form } from "./state.ts";

export function exampleFor(task: Form["task"]): Form {
  const own: Record<Form["task"], () => Partial<Form>> = {
    scores: () => ({
      responses: asFile("example-item-responses.csv", itemResponses),
      items: asFile("example-item-design.csv", itemDesign),
      levels: "builtIn",
    }),
    growth: () => ({
      responses: asFile("example-growth-responses.csv", growthResponses),
      items: asFile("example-growth-design.csv", growthDesign),
    }),
    scaleGrowth: () => ({
      cohort: { files: EXAMPLES[0].files().map(stored), columns: {}, model: {} },
      reliability: "0.9",
    }),
  };
  return { ...EMPTY_FORM, task, ...own[task]() };
}
