// What is said of every student of the examples agrees with itself.
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { run } from "../../../web/app/run.ts";
import { DOMAINS } from "../../../web/cohort/cohort.ts";
import { ofHundred } from "../../../web/ui/wording/chances.ts";
import { domainSentence, hasForecast, likelyWords } from "../../../web/ui/wording/students.ts";
import { studentsIn } from "../student-tables.ts";

test.for([
  ["example-elpa21.csv", "Proficient"],
  ["example-wida.csv", 4.8],
])("no page of %s contradicts itself", { timeout: 60_000 }, async ([name, exitLevel]) => {
  const bytes = readFileSync(new URL(`../../../public/${name}`, import.meta.url));
  const { report } = await run({
    task: "analysis",
    files: { results: [{ name, bytes }] },
    settings: { targetYears: 3 },
  });
  const students = studentsIn(report).filter(hasForecast);
  const met = { even: 0, slipping: 0, aimingAtExit: 0 };
  for (const student of students) {
    const { years, inTheWay, domains } = student.forecast;
    const exits = years.map(({ exitBy }) => Number(ofHundred(exitBy.estimate).match(/\d+/)[0]));
    const sentence = likelyWords(student.forecast);
    expect(sentence.startsWith("Not likely")).toBe(Math.max(...exits) < 50);
    met.even += Number(sentence.startsWith("About half"));

    const levelOf = (domain) => student.measures[domain].level ?? Number.NaN;
    const focus = student.toWorkOn;
    expect(inTheWay).toBe(focus);
    if (levelOf(focus) >= 4) expect(DOMAINS.filter((domain) => levelOf(domain) < 4)).toEqual([]);
    // The sentence calls it the most likely to fall short only where the table's chance is the lowest.
    const isLowest = DOMAINS.every((domain) => !(domains[domain]?.chance < domains[focus].chance));
    if (!isLowest)
      expect(domainSentence(student)).toMatch(new RegExp(`on is ${focus}\\. \\w+ is strong now`));
    met.slipping += Number(!isLowest);

    // Meeting the exit rule meets any target, and a target at the exit level is the rule.
    const { level, chance } = student.target;
    if (chance !== null) expect(chance).toBeGreaterThan(years[0].meetsRuleBy - 0.02);
    if (level === exitLevel) expect(chance).toBeCloseTo(years[0].meetsRuleBy, 1);
    met.aimingAtExit += Number(level === exitLevel);
  }
  expect(met.aimingAtExit).toBeGreaterThan(10);
  expect(met.even + met.slipping).toBeGreaterThan(0);
});
