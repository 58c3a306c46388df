// Installs conda-forge's r-mirt with micromamba. mirt takes several minutes.
import assert from "node:assert";
import { readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { condaEnvironment } from "../../scripts/toolchain.js";
import { calibrate } from "../../web/analysis/irt/calibrate.ts";
import { score } from "../../web/analysis/irt/score.ts";
import { loadEngine } from "../../web/engine/engine.ts";
import { readDesign } from "../../web/io/items/read-design.ts";
import { readResponses } from "../../web/io/items/read-responses.ts";
import { printRatio, runR, timedRepeatedly } from "./measure.ts";

const engine = await loadEngine();
const reference = resolve("tests/reference/items");
const [responsesFile, designFile] = ["responses.csv", "design.csv"].map((name) => ({
  name: join(reference, name),
  bytes: readFileSync(join(reference, name)),
}));
const design = readDesign(designFile);
const responses = readResponses(
  responsesFile,
  design.items.map(({ name }) => name),
);
console.log(
  `${responses.takers.length} test takers, ${design.items.length} items, ${design.dimensions.length} dimensions`,
);

const calibration = timedRepeatedly(() => calibrate(engine, design, responses), 3);
const scoring = timedRepeatedly(() => score(engine, calibration.result, responses));
const rscript = join(condaEnvironment("mirt", ["r-mirt", "r-jsonlite"]), "bin/Rscript");
const peer = runR("mirt.R", [responsesFile.name, designFile.name], rscript);
printRatio("Calibration (ours with standard errors)", `mirt ${peer.version}`, peer.calibration, calibration);
printRatio("Scoring with standard errors", `mirt ${peer.version}`, peer.scoring, scoring);

const distance = (ours, theirs) => {
  const flat = theirs.flat();
  const gaps = ours.flat().flatMap((value, index) => (value === 0 ? [] : (value - flat[index]) ** 2));
  return Math.sqrt(gaps.reduce((sum, gap) => sum + gap) / gaps.length);
};
const ours = {
  slopes: calibration.result.items.map(({ slopes }) => slopes),
  correlations: calibration.result.correlations,
  abilities: scoring.result.students.map(({ estimates }) => estimates),
};
// mirt's answer carries Monte Carlo error.
for (const [name, values] of Object.entries(ours)) {
  const gap = distance(values, peer[name]);
  console.log(`  ${name} differ by ${gap.toFixed(3)} (root mean square)`);
  assert(calibration.result.converged && gap < 0.06);
}
const lines = readFileSync(join(reference, "true_abilities.csv"), "utf8").trim().split("\n").slice(1);
for (const [d, name] of design.dimensions.entries()) {
  const truth = lines.map((line) => Number(line.split(",")[d + 1]));
  const error = (abilities) =>
    distance(
      abilities.map((row) => row[d]),
      truth,
    ).toFixed(4);
  console.log(`  error in ${name}: Exitcast ${error(ours.abilities)}, mirt ${error(peer.abilities)}`);
}
