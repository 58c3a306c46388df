// Coverage over 200 simulated cohorts whose exits follow the latent hazard, or with EXIT=rule the cut score.
import assert from "node:assert";
import { parentPort } from "node:worker_threads";
import { serveTasks } from "../../../web/app/parallel/threads.ts";
import { countBy } from "../../../web/base/arrays.ts";
import { portOf, withThreads } from "../../../web/cli/threads.ts";
import { engine, mean } from "../../web/analysis/helpers.ts";
import { coverageOf } from "./interval-coverage.ts";

const COHORTS = 200;

function sharesOf(results, method) {
  const all = results.flatMap((result) => result[method]);
  const shareOf = (name) =>
    mean(all.filter((one) => one.name === name).map(({ covered }) => Number(covered)));
  return new Map([...new Set(all.map(({ name }) => name))].map((name) => [name, shareOf(name)]));
}

async function measure(pool) {
  const results = [];
  for (let seed = 1; seed <= COHORTS; seed++) {
    results.push(await coverageOf(process.env.EXIT ?? "hazard", seed, pool));
    if (seed % 20 > 0) continue;
    const shares = [...sharesOf(results, "refined").values()];
    console.log(`${seed} cohorts: mean ${mean(shares).toFixed(3)}, lowest ${Math.min(...shares).toFixed(3)}`);
  }
  const [refined, laplace] = [sharesOf(results, "refined"), sharesOf(results, "laplace")];
  console.table([...refined].map(([name, share]) => ({ name, default: share, laplace: laplace.get(name) })));
  console.log(
    countBy(
      results,
      ({ summary }) => `${summary.model.method}, ${summary.inference.sampling?.draws ?? "no"} draws`,
    ),
  );
  const average = mean([...refined.values()]);
  assert(average >= 0.87 && average <= 0.95 && Math.min(...refined.values()) >= 0.82);
}

if (parentPort) serveTasks(portOf(parentPort));
else await withThreads(engine, undefined, measure);
