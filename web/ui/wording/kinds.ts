// What the page says differently of each kind of test.

import type { Report } from "../../analysis/planning/results.ts";
import type { AboutTest } from "../../analysis/students/results.ts";
import { capitalised } from "../../base/wording.ts";
import { type KindName, kindOf } from "../../standards/kinds.ts";
import type { TestDefinition } from "../../standards/test-definition.ts";
import { FOUR_DOMAINS, oneScore, type ScaleWording } from "./scale.ts";

interface KindWords {
  /** What was found in the files. `name` may be empty. */
  found(name: string): string;
  typingHint: string;
  /** Who is near exit where there is no forecast. */
  nearExit: string;
  /** What has not risen for those with no growth, with its verb. */
  growth(test: AboutTest): string;
  /** To follow the level that a strong domain has reached. */
  orLowerLevel: string;
  /** The one level that a student is counted under. */
  level: string;
  /** `isNew` if the levels are about to be reset. */
  pictureTitle(test: AboutTest, isNew: boolean): string;
  pictureNote: string | null;
  pointsHeading(goalLevel: number): string;
  changeNote: string | null;
  scale(report: Report, cutsGiven: boolean): ScaleWording;
  /** What can be downloaded beside the list and the forecasts. */
  tables: "levels"[];
}

const PROFILE: KindWords = {
  found: (name) => `Four ${name && `${name} `}domain scores per test`,
  typingHint: "Type E for exempt, and N for not attempted.",
  nearExit: "At level 3 or more in every domain.",
  growth: () => "Levels, added up over the domains, are",
  orLowerLevel: "",
  level: "Lowest level",
  pictureTitle: () => "Level in the domain to work on",
  pictureNote:
    "This test has no overall score, so the picture follows each student's domain to work on. Exit takes every domain.",
  pointsHeading: (goalLevel) => `Points to level ${goalLevel}`,
  changeNote:
    "Expected change is in points from each grade's own cut. A minus is usual after a high score, part of which is luck on the day.",
  scale: () => FOUR_DOMAINS,
  tables: ["levels"],
};

const WORDS: Record<KindName, KindWords> = {
  overall: {
    found: (name) => name || "One score per test",
    typingHint: "The domains can be left empty.",
    nearExit: "Within half a level of exit.",
    growth: ({ hasLevels }) => (hasLevels ? "The overall level is" : "The score is"),
    orLowerLevel: ", or any lower level that the exit rule asks",
    level: "Level",
    pictureTitle: (_, isNew) => (isNew ? "On the new standard" : "Overall level"),
    pictureNote: null,
    pointsHeading: () => "Points to next spring's cut",
    changeNote: null,
    scale: ({ scoreLabel, test, whatIf }, cutsGiven) =>
      oneScore(scoreLabel, cutsGiven || (test.rule ?? whatIf) !== null),
    tables: [],
  },
  profile: PROFILE,
  rating: { ...PROFILE, pictureTitle: ({ rating = "" }) => capitalised(rating), pictureNote: null },
};

export const wordsFor = (test: Pick<TestDefinition, "judgedBy" | "rating">): KindWords =>
  WORDS[kindOf(test).name];
