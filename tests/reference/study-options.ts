/** The options under which study/posterior.json was made, by CmdStan 2.39 with tests/bench/peers/srem.stan. */
export const STUDY_OPTIONS = {
  priors: "study",
  growth: "time + male + swd + swd:time",
  hazard: "grade + swd",
} as const;
