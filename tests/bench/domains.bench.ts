import assert from "node:assert";
import { fitCohort } from "../../web/analysis/fit/fit.ts";
import { forecastsIn } from "../../web/analysis/students/student-table.ts";
import { STUDY_OPTIONS } from "../reference/study-options.ts";
import {
  cohortOf,
  distanceFromBestPossible,
  engine,
  forecastStudents,
  readDistrict,
  simulatedRows,
} from "../web/analysis/helpers.ts";
import { timedRepeatedly } from "./measure.ts";

const district = timedRepeatedly(() => {
  const { cohort } = readDistrict();
  return {
    students: cohort.studentIds.length,
    forecasts: [...forecastsIn(forecastStudents(engine, fitCohort(engine, cohort, {}), 5).students)],
  };
}, 3);
const { students, forecasts } = district.result;
const { rootMeanSquare, bias } = distanceFromBestPossible(forecasts);
console.log(`Four domains, ${students} students, files to forecasts: ${district.seconds.toFixed(2)} s`);
console.log(
  `  from the best possible forecast: root mean square ${rootMeanSquare.toFixed(4)}, mean ${bias.toFixed(4)}`,
);
assert(rootMeanSquare < 0.027 && Math.abs(bias) < 0.01);

for (const exit of ["hazard", "rule"]) {
  const cohort = cohortOf(simulatedRows({ exit, students, schools: 24 }), STUDY_OPTIONS);
  const { seconds } = timedRepeatedly(
    () => fitCohort(engine, cohort, { ...STUDY_OPTIONS, model: "m4", method: "laplace" }),
    3,
  );
  console.log(
    `  the one-score m4 fit alone, exit by ${exit}: ${seconds.toFixed(2)} s; the district costs ${(district.seconds / seconds).toFixed(1)} times that`,
  );
}
