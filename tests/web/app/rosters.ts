// WIDA tests of 64 made-up students, of whom 40 are current, and rosters to read beside them.
import { run } from "../../../web/app/run.ts";
import { file, linesOf, loadCase } from "../io/helpers.ts";

export const TESTS = loadCase("rosters/tests.csv");

export const rosterCase = (name: string): string[] => linesOf(loadCase(`rosters/${name}.csv`));

/** The 40: `at` counts from 0, and the rest is as `clean.csv` has it. */
export const CURRENT = rosterCase("clean")
  .slice(1)
  .map((line, at) => {
    const [id, school, grade, teacher] = line.split(",");
    return { at, id, school, grade, teacher };
  });

export function rosterOf(header: string, rowsOf: (student: (typeof CURRENT)[number]) => string | string[]) {
  return [header, ...CURRENT.flatMap(rowsOf)];
}

export function request(roster: string[], settings = {}, others = [TESTS]) {
  return {
    files: { results: [...others, file(roster, "roster.csv")] },
    settings: { enrollment: ["roster.csv"], exitRule: "illinois", ...settings },
  };
}

export async function savedSettings(roster: string[], settings = {}, others = [TESTS]): Promise<string> {
  return (await run({ task: "account", ...request(roster, settings, others) })).settings();
}
