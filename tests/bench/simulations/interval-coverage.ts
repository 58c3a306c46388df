// Whether the default method's 90% intervals hold the values that the study design is simulated from.
import { refineFit } from "../../../web/analysis/fit/inference/refine.ts";
import { STUDY_OPTIONS } from "../../reference/study-options.ts";
import { engine, fitRows, simulatedRows, studyCuts } from "../../web/analysis/helpers.ts";

// As in cpp/srem/simulate.cpp.
const GROWTH = { intercept: 63.2, time: 2.4, male: -0.3, swd: -1.9, "swd:time": -0.4 };
const HAZARD = { "grade[3]": -4, "grade[4]": -0.6, "grade[5]": 2.2, "grade[6]": 4.4, "grade[7]": 6, swd: -4 };
const LINK = { intercept: 1.98, slope: 2.57 };

/** Where a cut decides exit, the hazard's coefficients have no true value. */
const DESIGNS = {
  hazard: { model: "m4", truth: { growth: GROWTH, hazard: HAZARD, link: LINK } },
  rule: { model: "m5", truth: { growth: GROWTH } },
};

/** For one cohort of 277: the method that was chosen, and which coefficients it and Laplace's first answer cover. */
export async function coverageOf(exit, seed, pool) {
  const { model, truth } = DESIGNS[exit];
  const options = { growth: STUDY_OPTIONS.growth, hazard: STUDY_OPTIONS.hazard, model };
  const first = fitRows(simulatedRows({ exit, seed }), studyCuts, options);
  const { summary } = await refineFit(engine, first, options, pool);
  const covered = ({ parameters }) =>
    parameters.flatMap(({ name, low, high }) => {
      const [part, term] = name.split(".");
      const value = truth[part]?.[term];
      return value === undefined ? [] : [{ name, covered: low !== null && low <= value && value <= high }];
    });
  return { summary, refined: covered(summary), laplace: covered(first.summary) };
}
