// Compiled by engine.test.ts, and never run.
import type { Engine } from "../../../web/engine/engine.ts";

declare const engine: Engine;
const spells = { periods: [1], events: new Int32Array(1) };

engine.kaplanMeier({ ...spells, asInterval: true }).surviving.low satisfies Float64Array;
// @ts-expect-error: a misspelt option
engine.kaplanMeier({ ...spells, asIntervals: true });
// @ts-expect-error: a missing field
engine.kaplanMeier({ periods: [1] });
// @ts-expect-error: a misspelt result
engine.kaplanMeier(spells).medians;
// @ts-expect-error: not one of the choices
engine.simulate({ students: 1, schools: 1, seed: 1, exit: "rules" });
