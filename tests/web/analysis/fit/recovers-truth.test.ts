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
  withCuts,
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

test("where exit follows the joint model, the default forecasts lose next to nothing to it", {
  tags: ["long"],
}, () => {
  const rows = simulatedRows({ exit: "hazard", students: 6000, schools: 40, seed: 3 });
  const isTrained = ({ student }) => Number(student.slice(1)) <= 3000;
  const heldOut = rows
    .filter((row) => !isTrained(row))
    .map((row) => ({ ...row, student: `T${row.student}` }));
  const [combined, joint] = [{}, { model: "m4" }].map((options) =>
    brier(forecastHeldOutRows(rows.filter(isTrained), heldOut, studyCuts, options), "chance"),
  );
  expect(combined / joint).toBeLessThan(1.02);
});

function forecastHeldOutRows(training, heldOut, cuts, options) {
  const cohort = cohortOf([...training, ...heldOut]);
  const part = (letter) =>
    observe(
      engine,
      withCuts(
        selectStudents(
          cohort,
          everyStudent(cohort).filter((student) => cohort.studentIds[student][0] === letter),
        ),
        cuts,
      ),
    );
  return nextSpringForecasts(part("S"), part("T"), options);
}
