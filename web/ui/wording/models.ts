import type { MODELS } from "../../analysis/design/options.ts";

/** Each says what the chance of exit depends on, beyond period, covariates and school. */
export const MODEL_NAMES: Record<(typeof MODELS)[number], string> = {
  m1: "m1: no score terms",
  m2: "m2: first score",
  m3: "m3: latent intercept",
  m4: "m4: latent intercept and slope",
  m5: "m5: m4 and the exit rule",
  growth: "growth: scores alone",
};
