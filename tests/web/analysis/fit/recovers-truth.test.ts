// The short form of `npm run bench recovery`.
import { expect, test } from "vitest";
import { observe } from "../../../../web/analysis/design/observe.ts";
import { everyStudent, selectStudents } from "../../../../web/cohort/students.ts";
import {
  cohortOf,
  engine,
  estimatesOf,
  fitRows,
  mean,
  nextSpringForecasts,
  simulatedRows,
  studyCuts,
} from "../helpers.ts";

const brier = (forecasts, field) => mean(forecasts.map((one) => (one[field] - one.outcome) ** 2));

test.each([
  ["rule", "with", "hazard.met_rule"],
  ["rule", "without", "hazard.met_rule"],
  ["hazard", "with", "hazard.met_rule"],
  ["hazard", "without", "hazard.score"],
])("exit by %s, %s cuts: growth is recovered and forecasts beat the baseline", (exit, given, term) => {
  const cuts = given === "with" ? studyCuts : null;
  const [training, heldOut] = [1, 2].map((seed) =>
    simulatedRows({ exit, students: 2000, schools: 400, seed }),
  );
  const { summary } = fitRows(training, cuts);
  expect(estimatesOf(summary)).toHaveProperty([term]);
  // 2.4 a year, less 0.4 for the 16.25% with a disability.
  const growth = summary.parameters.find(({ name }) => name === "growth.time");
  expect(Math.abs(growth.estimate - 2.335)).toBeLessThan(3 * growth.sd);
  expect(growth.sd).toBeLessThan(0.05);

  const elsewhere = heldOut.map((row) => ({
    ...row,
    student: `T${row.student}`,
    school: `Other ${row.school}`,
  }));
  const forecasts = forecastHeldOutRows(training, elsewhere, cuts);
  expect(Math.abs(mean(forecasts.map(({ chance, outcome }) => chance - outcome)))).toBeLessThan(0.03);
  expect(brier(forecasts, "chance")).toBeLessThan(brier(forecasts, "baseline"));
});

function forecastHeldOutRows(training, heldOut, cuts) {
  const cohort = cohortOf([...training, ...heldOut]);
  const part = (letter) =>
    observe(
      engine,
      selectStudents(
        cohort,
        everyStudent(cohort).filter((student) => cohort.studentIds[student][0] === letter),
      ),
      cuts,
    );
  return nextSpringForecasts(part("S"), part("T"));
}
