// The settings that can change without a new fit. The others are among the inputs on the Check view.
import { signal } from "@preact/signals";
import { LONG_TERM_YEARS } from "../../analysis/students/long-term.ts";
import type { TargetChoices } from "../../analysis/targets/rules.ts";
import type { Settings } from "../../app/request.ts";
import { SMALLEST_GROUP } from "../../base/privacy.ts";

export type Choices = TargetChoices &
  Required<
    Pick<
      Settings,
      "smallestGroup" | "longTermYears" | "caseload" | "districtName" | "districtContact" | "familyPages"
    >
  >;

export const USUAL_CHOICES: Choices = {
  target: undefined,
  targetYears: undefined,
  smallestGroup: SMALLEST_GROUP,
  longTermYears: LONG_TERM_YEARS.usual,
  caseload: {},
  districtName: "",
  districtContact: "",
  familyPages: {},
};

export const choices = signal(USUAL_CHOICES);

export function choose(change: Partial<Choices>): void {
  choices.value = { ...choices.value, ...change };
}
