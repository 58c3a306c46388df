// What each part of the files' own forecaster buys: its error with that part left out. It needs ../shared.

import { AS_REPORTED } from "../../../web/analysis/design/rescaling.ts";
import { fitSpecified } from "../../../web/analysis/fit/fit.ts";
import { specify } from "../../../web/analysis/fit/specify.ts";
import { predictOwn, trainForecaster } from "../../../web/analysis/forecast/own-forecaster.ts";
import { comingRequests } from "../../../web/analysis/forecast/requests.ts";
import { loadCohort } from "../../../web/app/load-cohort.ts";
import { observeLoaded } from "../../../web/app/model.ts";
import { loadEngine } from "../../../web/engine/engine.ts";
import { accessDistrict, filesOfDistrict, growthDistrict, plainDistrict } from "../../worlds/any-district.ts";
import { filesOf, mean } from "../../worlds/judge.ts";
import { PANELS } from "../../worlds/panels.ts";

const SEED = Number(process.env.SEED ?? 1);
const engine = await loadEngine();

const caseOf = (district) => ({
  files: filesOfDistrict(district),
  settings: district.settings,
  truth: district.truth(),
});

function panelCase(rows, origin) {
  const next = rows.flatMap((test, at) => {
    const after = rows[at + 1];
    const isChecked =
      test.year - origin === 0 && after?.student === test.student && after.year - origin === 1;
    return isChecked && after.exited !== "" ? [[String(test.student), [Number(after.exited)]]] : [];
  });
  return { files: filesOf(rows.filter(({ year }) => year <= origin)), settings: {}, truth: new Map(next) };
}

const SPANS = [2, 3, 5];
const WORLDS = {
  "real growth": () =>
    [...SPANS, ...SPANS].map((years, at) =>
      caseOf(
        growthDistrict(SEED + at, {
          growth: ["IN", "HI"][at % 2],
          exit: [4, 4.2, 4.8][at >> 1],
          first: 2027 - years,
          last: 2026,
          entrants: 200,
          paths: 100,
        }),
      ),
    ),
  access: () =>
    SPANS.map((years, at) => caseOf(accessDistrict(SEED + at, { first: 2027 - years, dates: at % 2 }))),
  quirks: () =>
    ["dip=2025", "lag", "newcomers", "lowest=0.015", "pending=0"].map((switches) =>
      caseOf(plainDistrict(SEED, `n=1500 ${switches}`)),
    ),
  panels: () =>
    PANELS.flatMap(({ read, origins }) => origins.slice(1).map((origin) => panelCase(read(), origin))),
};

const withoutColumns = (specification, isLeftOut) => ({
  ...specification,
  growth: {
    ...specification.growth,
    columns: specification.growth.columns.filter(({ name }) => !isLeftOut(name)),
  },
});
const withScreening = (specification, change) => ({
  ...specification,
  screening: { ...specification.screening, ...change },
});
const withModel = (specification, change) => ({
  ...specification,
  model: { ...specification.model, ...change },
});

/** These are fitted again. */
const OF_THE_FIT = {
  "students' own slopes": (own) => withModel(own, { randomSlopes: false }),
  "schools' curves": (own) => withModel(own, { schoolEffects: false }),
  "partway and unseen": (own) => withoutColumns(own, (name) => ["partway", "unseen"].includes(name)),
  "odd springs": (own) => withoutColumns(own, (name) => name.startsWith("year[")),
  rescaling: (own) => ({ ...own, rescaling: AS_REPORTED }),
  outliers: (own) =>
    withScreening(own, {
      norms: own.screening.norms.map((norms) =>
        norms.map((norm) => norm && { ...norm, low: -Infinity, high: Infinity }),
      ),
    }),
  "springs without exits": (own) => withScreening(own, { exitFreeYears: [] }),
};
const withTransition = (model, change) => ({
  ...model,
  transition: { ...model.transition, ...change(model.transition) },
});
const OF_THE_FORECAST = {
  "the transition": (model) =>
    withTransition(model, ({ coefficients }) => ({
      coefficients: { ...coefficients, values: coefficients.values.map(() => 0) },
    })),
  "its scatter": (model) =>
    withTransition(model, ({ logScatter }) => ({ logScatter: logScatter.map(() => 0) })),
  "the decision": (model, { rule }) => (rule ? { ...model, decision: undefined } : model),
};

/** By part: the mean squared distance from the truth, within one spring and within three. */
async function errorsIn({ files, settings, truth }) {
  const context = { engine, files, settings, host: {} };
  const observed = observeLoaded(context, await loadCohort(context));
  const ids = observed.cohort.studentIds;
  const students = Int32Array.from(ids.flatMap((id, student) => (truth.has(id) ? student : [])));
  const trainedAs = (specification) =>
    trainForecaster(engine, fitSpecified(engine, observed, specification, {}));
  const specification = specify(engine, observed, {}).at(-1);
  const requests = comingRequests(observed, specification, students, 3);
  const errorsOf = (forecaster) => {
    const { estimate } = predictOwn(engine, forecaster, { observed }, requests).exitBy;
    return [0, 2].map((spring, horizon) => {
      const misses = Array.from(students, (student, at) => {
        const [first, end] = requests.firstSpring.subarray(at, at + 2);
        return first + spring < end
          ? estimate[first + spring] - truth.get(ids[student])[horizon]
          : Number.NaN;
      });
      return mean(misses.filter(Number.isFinite).map((miss) => miss ** 2));
    });
  };
  const whole = trainedAs(specification);
  const errors = { nothing: errorsOf(whole) };
  for (const [part, leaveOut] of Object.entries(OF_THE_FIT)) {
    const other = leaveOut(specification);
    errors[part] =
      JSON.stringify(other) === JSON.stringify(specification) ? errors.nothing : errorsOf(trainedAs(other));
  }
  for (const [part, leaveOut] of Object.entries(OF_THE_FORECAST))
    errors[part] = errorsOf({ ...whole, model: leaveOut(whole.model, specification) });
  return errors;
}

const table = {};
for (const [world, casesOf] of Object.entries(WORLDS)) {
  const all = [];
  for (const one of casesOf()) all.push(await errorsIn(one));
  for (const part of Object.keys(all[0])) {
    const distances = [0, 1].map((horizon) => Math.sqrt(mean(all.map((errors) => errors[part][horizon]))));
    table[part] = {
      ...table[part],
      [world]: distances
        .filter(Number.isFinite)
        .map((one) => one.toFixed(4))
        .join(" / "),
    };
  }
}
console.log(
  "Root mean square distance from the true chance, or else from what happened, within one spring / three.",
);
console.table(table);
