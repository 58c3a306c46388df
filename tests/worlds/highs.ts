// The integer-programming solver HiGHS, from conda-forge.

import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { condaEnvironment } from "../../scripts/toolchain.js";

const HIGHS = join(condaEnvironment("solver"), "bin/highs");

/** Any solution of a program in CPLEX's LP format, by variable. Null if it has none. */
export function anySolution(program: string): Map<string, number> | null {
  const cwd = mkdtempSync(join(tmpdir(), "exitcast-highs-"));
  try {
    writeFileSync(join(cwd, "program.lp"), program);
    writeFileSync(join(cwd, "options"), "mip_rel_gap = 1\nthreads = 1\nsolution_file = solution\n");
    execFileSync(HIGHS, ["--options_file", "options", "program.lp"], { cwd, stdio: "ignore" });
    const [, status, ...lines] = readFileSync(join(cwd, "solution"), "utf8").split("# Rows")[0].split("\n");
    if (status === "Infeasible") return null;
    if (status !== "Optimal") throw new Error(`The solver ended with "${status}".`);
    return new Map(lines.map((line) => line.split(" ")).map(([name, value]) => [name, Number(value)]));
  } finally {
    rmSync(cwd, { recursive: true });
  }
}
