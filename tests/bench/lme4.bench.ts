// Needs Debian's r-cran-lme4 and r-cran-jsonlite, and egsingle in ../shared.
import assert from "node:assert";
import { resolve } from "node:path";
import { fitCohort } from "../../web/analysis/fit/fit.ts";
import { engine, readEgsingle } from "../web/analysis/helpers.ts";
import { printRatio, runR, timedRepeatedly } from "./measure.ts";

const cohort = readEgsingle();
const ours = timedRepeatedly(
  () => fitCohort(engine, cohort, { model: "growth", growth: "time", priors: "none" }).summary,
  21,
);
const peer = runR("lme4.R", [resolve("../shared/data/egsingle.csv")]);
printRatio("The growth model on egsingle", "lme4", peer.seconds, ours);
console.log(
  `  log-likelihoods: lme4 ${peer.logLikelihood.toFixed(4)}, Exitcast ${ours.result.logLikelihood.toFixed(4)}`,
);
assert(Math.abs(peer.logLikelihood - ours.result.logLikelihood) < 0.01);
