import elpa21 from "../../../../public/example-elpa21.csv?raw";
import study from "../../../../public/example-study.csv?raw";
import studyCuts from "../../../../public/example-study-cuts.csv?raw";
import wida from "../../../../public/example-wida.csv?raw";
import widaRoster from "../../../../public/example-wida-roster.csv?raw";
import template from "../../../../public/template-elpa21.csv?raw";
import type { InputFile } from "../../../base/input-file.ts";
import { exampleInputs } from "../../state/draft.ts";
import { proceedWith, results } from "../../state/results.ts";

export interface Example {
  label: string;
  files(): InputFile[];
  /** The names of those that are this year's roster. */
  enrollment?: string[];
  /** The class that it opens on. */
  teacher?: string;
}

export const asFile = (name: string, text: string): InputFile => ({
  name,
  bytes: new TextEncoder().encode(text),
});

export const DOMAINS_TEMPLATE = { name: "template-elpa21.csv", text: template };

export const EXAMPLES: Example[] = [
  {
    label: "Try the WIDA example",
    files: () => [asFile("example-wida.csv", wida), asFile("example-wida-roster.csv", widaRoster)],
    enrollment: ["example-wida-roster.csv"],
    teacher: "Room 12",
  },
  {
    label: "Try the ELPA21 example",
    files: () => [asFile("example-elpa21.csv", elpa21)],
  },
  {
    label: "Try the one-score example",
    files: () => [asFile("example-study.csv", study), asFile("example-study-cuts.csv", studyCuts)],
  },
];

export async function openExample({ files, enrollment, teacher }: Example): Promise<void> {
  const inputs = exampleInputs(files(), { enrollment });
  await proceedWith(inputs);
  const roster = results.value?.inputs === inputs ? results.value.roster : null;
  const column = roster?.columns.find(({ isTeacher }) => isTeacher);
  if (teacher && column) roster?.keep(column.header, column.values.indexOf(teacher));
}
