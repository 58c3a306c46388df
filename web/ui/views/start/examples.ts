import elpa21 from "../../../../public/example-elpa21.csv?raw";
import study from "../../../../public/example-study.csv?raw";
import studyCuts from "../../../../public/example-study-cuts.csv?raw";
import wida from "../../../../public/example-wida.csv?raw";
import widaRoster from "../../../../public/example-wida-roster.csv?raw";
import template from "../../../../public/template-elpa21.csv?raw";
import type { InputFile } from "../../../base/input-file.ts";

export interface Example {
  label: string;
  description: string;
  files(): InputFile[];
  /** The names of those that are this year's roster. */
  enrollment?: string[];
}

export const asFile = (name: string, text: string): InputFile => ({
  name,
  bytes: new TextEncoder().encode(text),
});

export const DOMAINS_TEMPLATE = { name: "template-elpa21.csv", text: template };

export const EXAMPLES: Example[] = [
  {
    label: "Try the WIDA example",
    description: "Every grade, with this year's roster and teachers, across the new scale of 2026.",
    files: () => [asFile("example-wida.csv", wida), asFile("example-wida-roster.csv", widaRoster)],
    enrollment: ["example-wida-roster.csv"],
  },
  {
    label: "Try the ELPA21 example",
    description: "Four domain scores, kindergarten to grade 4.",
    files: () => [asFile("example-elpa21.csv", elpa21)],
  },
  {
    label: "Try the one-score example",
    description: "One overall score, grades 3 to 7.",
    files: () => [asFile("example-study.csv", study), asFile("example-study-cuts.csv", studyCuts)],
  },
];
