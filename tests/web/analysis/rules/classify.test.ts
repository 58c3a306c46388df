import { expect, test } from "vitest";
import { classifyCohort } from "../../../../web/analysis/rules/classify.ts";
import { DOMAINS } from "../../../../web/cohort/cohort.ts";
import { BUILT_IN_ROWS } from "../../standards/helpers.ts";
import { cohortOf, engine } from "../helpers.ts";

const classify = (rows) =>
  Array.from(
    classifyCohort(
      engine,
      cohortOf(rows.map((row, index) => ({ student: `S${String(index).padStart(4, "0")}`, ...row }))),
    ),
    ({ profile }) => profile,
  );
const exempt = Object.fromEntries(DOMAINS.map((domain) => [domain, "E"]));

test("every built-in cut is the lowest score of its level", () => {
  const edges = BUILT_IN_ROWS.flatMap(({ grade, domain, lowestScores }) =>
    lowestScores.flatMap((cut, index) => [
      { grade, domain, score: cut - 1, level: index + 1 },
      { grade, domain, score: cut, level: index + 2 },
    ]),
  );
  // 25 sourced rows, one of which serves grades 9 to 12.
  expect(edges).toHaveLength(28 * 8);
  const profiles = classify(edges.map(({ grade, domain, score }) => ({ grade, ...exempt, [domain]: score })));
  expect(profiles.map((profile, index) => profile.domains[edges[index].domain].level)).toEqual(
    edges.map(({ level }) => level),
  );
});

// Louisiana Administrative Code, title 28, part XI, 7311: level 4 in grade 3 starts at 536, 572, 610 and 603.
test("a grade 3 test, by the published cuts", () => {
  const [atCuts, short, skipped] = classify([
    { grade: 3, listening: 536, speaking: 572, reading: 610, writing: 603 },
    { grade: 3, listening: 530, speaking: "E", reading: 590, writing: 603 },
    { grade: 3, listening: 536, speaking: "N", reading: 610, writing: 603 },
  ]);
  expect(atCuts).toMatchObject({ status: "Proficient", furthestDomain: null });
  expect(short).toMatchObject({
    status: "Progressing",
    furthestDomain: "reading",
    domains: {
      listening: { pointsNeeded: 6 },
      speaking: { state: "exempt", level: null },
      reading: { pointsNeeded: 20 },
    },
  });
  expect(skipped).toMatchObject({
    status: "Not determined",
    reason: expect.stringMatching(/did not attempt speaking/),
  });
});

test("cuts without a source are not filled in", () => {
  const [profile] = classify([{ grade: 7, listening: 700, speaking: 700, reading: 700, writing: 700 }]);
  expect(profile).toMatchObject({
    status: "Not determined",
    domains: { reading: { level: 5 }, writing: { level: null } },
  });
});
