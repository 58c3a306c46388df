import { runInNewContext } from "node:vm";
import fc from "fast-check";
import { expect, test, vi } from "vitest";
import { OutOfMemory } from "../../../web/base/out-of-memory.ts";
import { loadEngine } from "../../../web/engine/engine.ts";
import { InvalidArgument, NumericalFailure } from "../../../web/engine/errors.ts";
import { mutated, mutationsOf } from "./mutations.ts";
import { recordCalls } from "./recorded-calls.ts";

const RUNS = Number(process.env.FUZZ_RUNS ?? 150);
// For the calls that go through a whole cohort.
const SLOW_RUNS = Math.ceil(RUNS / 5);
// For all of a function's runs, and far more than they take. Vitest's own limit cannot stop an endless loop.
const HANG_MILLISECONDS = 400 * RUNS;
const MOST_BYTES = 2 ** 28;

const { grow } = WebAssembly.Memory.prototype;
vi.spyOn(WebAssembly.Memory.prototype, "grow").mockImplementation(function (pages) {
  if (this.buffer.byteLength + pages * 2 ** 16 > MOST_BYTES) throw new RangeError("Refused by the test.");
  return grow.call(this, pages);
});

const engine = await loadEngine();
const calls = await recordCalls(engine);

/** Null for a result, and for a refusal by one of the engine's own checks. */
function faultOf(name: string, input: unknown): string | null {
  try {
    engine[name](input);
    return null;
  } catch (error) {
    return error instanceof InvalidArgument || error instanceof NumericalFailure ? null : String(error);
  }
}

test("the analyses reach every function of the engine", () => {
  expect([...calls.keys()].sort()).toEqual(Object.keys(engine).sort());
});

test.for([...calls])("%s answers or refuses odd input, and then works as before", ([name, inputs]) => {
  const before = engine[name](inputs[0]);
  const cases = fc.oneof(
    ...inputs.map((input, call) =>
      fc.record({
        call: fc.constant(call),
        mutations: mutationsOf(input),
      }),
    ),
  );
  const numRuns = inputs[0].cohort || inputs[0].responses ? SLOW_RUNS : RUNS;
  const faults: string[] = [];
  let label = "";
  const tryAll = () => {
    for (const { call, mutations } of fc.sample(fc.noBias(cases), { seed: 1, numRuns })) {
      label = `call ${call}, ${mutations.map((one) => one.label).join(", ")}`;
      const fault = faultOf(name, mutated(inputs[call], mutations));
      if (fault) faults.push(`${label}: ${fault}`);
    }
  };
  try {
    runInNewContext("tryAll()", { tryAll }, { timeout: HANG_MILLISECONDS });
  } catch (error) {
    faults.push(`${label}: ${error}`);
  }
  expect(faults).toEqual([]);
  expect(engine[name](inputs[0])).toEqual(before);
});

// Reading past an array does not trap in WebAssembly, so the runs above would not notice these being let through.
test.for([
  ["drawNormal", ["fit", "covariance"], "the fit must match the model"],
  ["splitAssociation", ["posterior", "parameters"], "each draw needs its schools"],
  ["splitAssociation", ["posterior", "schoolEffects"], "each draw needs its schools"],
  ["growthFromScores", ["measures", "0", "scores"], "a mean needs a measure with an occasion"],
] as const)("%s refuses %s without columns", ([name, path, message]) => {
  const change = ({ rows }) => ({ rows, columns: 0, values: [] });
  expect(() => engine[name](mutated(calls.get(name)[0], [{ path, change }]))).toThrow(message);
});

test("failed calls give back their memory and their stack", () => {
  const chances = new Float64Array(MOST_BYTES / 8 / 16);
  for (let call = 0; call < 20; call++) {
    expect(() => engine.discriminate({ chances, outcomes: [] })).toThrow("each chance needs an outcome");
  }
  const messages = new Set<string>();
  for (let call = 0; call < 5000; call++) {
    try {
      engine.discriminate({ chances: [0.5], outcomes: [] });
    } catch (error) {
      messages.add(error.message);
    }
  }
  expect([...messages]).toEqual(["discriminate: each chance needs an outcome"]);
  expect(engine.discriminate({ chances: [0.2, 0.9], outcomes: [0, 1] }).auc).toBe(1);
});

test("what a progress callback throws comes out as it is, and gives back the call's memory", () => {
  const [input] = calls.get("fitLaplace");
  const before = engine.fitLaplace(input);
  const progress = () => {
    throw new RangeError("Stop.");
  };
  // Unused rows make each call hold a thirtieth of the memory.
  const pad = ({ columns }) => {
    const rows = Math.floor(MOST_BYTES / 8 / 30 / columns);
    return { rows, columns, values: new Float64Array(rows * columns) };
  };
  const large = mutated(input, [{ path: ["cohort", "occasions", "growth", "distinct"], change: pad }]);
  for (let call = 0; call < 40; call++)
    expect(() => engine.fitLaplace({ ...large, progress })).toThrow(new RangeError("Stop."));
  expect(engine.fitLaplace(input)).toEqual(before);
});

test("running out of memory is said plainly, and a smaller call then works", () => {
  const means = (groups: number) => engine.meansByGroup({ values: [1, 3], group: [0, 0], groups });
  expect(() => means(10_000_000)).toThrow(OutOfMemory);
  expect(means(1).estimate[0]).toBe(2);
});
