// The settings that can change without a new fit. The others are among the inputs on the Files view.

import { computed, signal } from "@preact/signals";
import { longTermYearsIn } from "../../analysis/students/long-term.ts";
import type { Settings } from "../../app/request.ts";
import { type KeysMarked, settingsWhere } from "../../app/settings/schema.ts";
import { SMALLEST_GROUP } from "../../base/privacy.ts";
import { loadedModel } from "./saved-model.ts";

const USUAL = {
  smallestGroup: SMALLEST_GROUP,
  caseload: {},
  districtName: "",
  districtContact: "",
  familyPages: {},
};

export type Choices = Pick<Settings, KeysMarked<{ afterFit: true }>> &
  Required<Pick<Settings, keyof typeof USUAL | "longTermYears">>;

/** Only what the user or a settings file has chosen. */
export const chosen = signal<Partial<Choices>>({});

/** Of the results that are shown. */
export const stateInForce = signal<string | null>(null);

export const choices = computed(
  (): Choices => ({
    ...USUAL,
    longTermYears: longTermYearsIn(stateInForce.value),
    ...loadedModel.value?.settings,
    ...chosen.value,
  }),
);

/** In place of all earlier ones. */
export function takeChoices(settings: Settings): void {
  chosen.value = settingsWhere(settings, ({ afterFit }) => afterFit);
}

export function choose(change: Partial<Choices>): void {
  chosen.value = { ...chosen.value, ...change };
}
