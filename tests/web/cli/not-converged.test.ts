// No input is sure to defeat the optimiser for good, so the fit is replaced by one that failed.
import { join } from "node:path";
import { Command } from "commander";
import { afterEach, expect, test, vi } from "vitest";
import { TooLittleData } from "../../../web/base/too-little-data.ts";
import { addFit } from "../../../web/cli/commands/fit.ts";
import { addForecast } from "../../../web/cli/commands/forecast.ts";
import { workspace } from "./run.ts";

vi.mock("../../../web/analysis/fit/fit.ts", async (original) => ({
  ...(await original()),
  fitObserved: () => ({
    specification: { model: { hazard: true } },
    observed: { scores: [] },
    summary: {
      converged: false,
      convergence: { message: "The fit stalled." },
      parameters: [{ name: "sigma", estimate: 1, sd: null }],
      notes: [],
      inference: { account: "Laplace.", provisional: false },
    },
  }),
}));

const { folder, write } = workspace();
write("cohort.csv", "student,grade,score\n1,3,500\n");

afterEach(() => {
  process.exitCode = undefined;
  vi.restoreAllMocks();
});

async function runHere(name: string) {
  const [stdout, stderr] = [process.stdout, process.stderr].map((stream) =>
    vi.spyOn(stream, "write").mockReturnValue(true),
  );
  const program = new Command();
  addFit(program);
  addForecast(program);
  await program.parseAsync([name, join(folder, "cohort.csv"), "--format", "json"], { from: "user" });
  return { status: process.exitCode, stdout: stdout.mock.calls.join(""), stderr: stderr.mock.calls.join("") };
}

test("fit still prints its summary, and exits with 3", async () => {
  const { status, stdout } = await runHere("fit");
  expect([status, JSON.parse(stdout).converged]).toEqual([3, false]);
});

test("forecast prints nothing, and fails as too little data does, which exits with 3", async () => {
  const error = await runHere("forecast").catch((thrown) => thrown);
  expect([error instanceof TooLittleData, error.message]).toEqual([true, "The fit stalled."]);
  expect(process.stdout.write).not.toHaveBeenCalled();
});
