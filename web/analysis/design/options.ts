export const MODELS = ["m1", "m2", "m3", "m4", "m5", "growth"] as const;
export const METHODS = ["laplace", "variational", "mcmc"] as const;
export const PRIORS = ["default", "study", "none"] as const;
export const LINKS = ["logit", "cloglog"] as const;

export const DEFAULT_SEED = 1;
/** The default forecaster's, unless nearly all students begin in one grade. */
export const DEFAULT_GROWTH = "curve + grade + partway + unseen";
export { MAX_YEARS } from "../rules/choices.ts";

/** Whatever is left out is chosen from the data, and reported with the result. */
export interface ModelOptions {
  model?: (typeof MODELS)[number];
  method?: (typeof METHODS)[number];
  priors?: (typeof PRIORS)[number];
  link?: (typeof LINKS)[number];
  /** Terms such as `time + time^2 + swd + swd:time`. */
  growth?: string;
  /** Terms such as `grade + swd`. */
  hazard?: string;
  seed?: number;
}

/** Whoever names a model, its priors or its link gets the joint model alone. Anyone else gets the combined forecaster. */
export function wantsJointAlone({ model, priors = "default", link = "logit" }: ModelOptions): boolean {
  return model !== undefined || priors !== "default" || link !== "logit";
}

/** `fraction` runs from 0 to 1 within a stage. */
export type Progress = (stage: string, fraction: number) => void;

export interface SimulationOptions {
  /** `study`: one class followed from grade 3 to 7. `district`: four domains, entry in any grade and year. */
  design: "study" | "district";
  /** What decides exit in the study design. */
  exit: "rule" | "hazard";
  students: number;
  schools: number;
  seed: number;
}
