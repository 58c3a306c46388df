import { parentPort } from "node:worker_threads";
import { Command, CommanderError } from "commander";
import { description, version } from "../../package.json";
import { serveTasks } from "../app/index.ts";
import { isOutOfMemory, NOT_ENOUGH_MEMORY } from "../base/out-of-memory.ts";
import { InputError } from "../base/problem.ts";
import { TooLittleData } from "../base/too-little-data.ts";
import { addCalibrate } from "./commands/calibrate.ts";
import { addClassify } from "./commands/classify.ts";
import { addCompare } from "./commands/compare.ts";
import { addDiagnose } from "./commands/diagnose.ts";
import { addEvaluate } from "./commands/evaluate.ts";
import { addFamilies } from "./commands/families.ts";
import { addFit } from "./commands/fit.ts";
import { addForecast } from "./commands/forecast.ts";
import { addGroups } from "./commands/groups.ts";
import { addOpen } from "./commands/open.ts";
import { addPlan } from "./commands/plan.ts";
import { addReport } from "./commands/report.ts";
import { addReview } from "./commands/review.ts";
import { addRules } from "./commands/rules.ts";
import { addScore } from "./commands/score.ts";
import { addSgp } from "./commands/sgp.ts";
import { addSgpReliability } from "./commands/sgp-reliability.ts";
import { addSimulate } from "./commands/simulate.ts";
import { addSimulateItems } from "./commands/simulate-items.ts";
import { addTargets } from "./commands/targets.ts";
import { ExitStatus } from "./exit-status.ts";
import { problemLines } from "./problem-lines.ts";
import { ignoreClosedPipes, tell } from "./terminal.ts";
import { portOf } from "./threads.ts";

const program = new Command("exitcast")
  .description(description)
  .version(version)
  .option("--all-problems", "list every problem in the files, however many there are")
  .configureHelp({ showGlobalOptions: true })
  .showHelpAfterError("Add --help to see the options.")
  .addHelpText("after", "\nExit status: 0 done, 2 bad input or usage, 3 no trustworthy fit, 4 out of memory.")
  .exitOverride();
for (const addCommand of [
  addForecast,
  addFit,
  addTargets,
  addPlan,
  addReview,
  addReport,
  addFamilies,
  addEvaluate,
  addCompare,
  addDiagnose,
  addGroups,
  addClassify,
  addRules,
  addSimulate,
  addOpen,
  addCalibrate,
  addScore,
  addSgp,
  addSgpReliability,
  addSimulateItems,
])
  addCommand(program);

function reportFailure(error: unknown): number {
  if (error instanceof CommanderError) return error.exitCode === 0 ? ExitStatus.done : ExitStatus.badInput;
  if (error instanceof TooLittleData) {
    tell(error.message);
    return ExitStatus.noFit;
  }
  if (error instanceof InputError) {
    for (const line of problemLines(error.problems, program.opts().allProblems)) tell(line);
    return ExitStatus.badInput;
  }
  if (!isOutOfMemory(error)) throw error;
  tell(`${NOT_ENOUGH_MEMORY} Close other programs, or use fewer years or districts at a time.`);
  return ExitStatus.outOfMemory;
}

if (parentPort) {
  serveTasks(portOf(parentPort));
} else {
  ignoreClosedPipes();
  program.parseAsync().catch((error) => {
    // Not `process.exit`, which would cut off output that a pipe has yet to take.
    process.exitCode = reportFailure(error);
  });
}
