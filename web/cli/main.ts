import { Command, CommanderError } from "commander";
import { description, version } from "../../package.json";
import { TooLittleData } from "../analysis/too-little-data.ts";
import { describeProblem, InputError } from "../io/problem.ts";
import { addClassify } from "./commands/classify.ts";
import { addFit } from "./commands/fit.ts";
import { addForecast } from "./commands/forecast.ts";
import { addItemCommands } from "./commands/item-commands.ts";
import { addOpen } from "./commands/open.ts";
import { addPlan } from "./commands/plan.ts";
import { addRules } from "./commands/rules.ts";
import { addSimulate } from "./commands/simulate.ts";
import { ExitStatus } from "./exit-status.ts";
import { ignoreClosedPipes, tell } from "./terminal.ts";

const program = new Command("exitcast")
  .description(description)
  .version(version)
  .showHelpAfterError("Add --help to see the options.")
  .addHelpText("after", "\nExit status: 0 done, 2 bad input or usage, 3 no trustworthy fit.")
  .exitOverride();
for (const addCommand of [addForecast, addFit, addPlan, addClassify, addRules, addSimulate, addOpen])
  addCommand(program);

addItemCommands(program);

function reportFailure(error: unknown): number {
  if (error instanceof CommanderError) return error.exitCode === 0 ? ExitStatus.done : ExitStatus.badInput;
  if (error instanceof TooLittleData) {
    tell(error.message);
    return ExitStatus.noFit;
  }
  if (!(error instanceof InputError)) throw error;
  for (const problem of error.problems) tell(describeProblem(problem));
  return ExitStatus.badInput;
}

ignoreClosedPipes();
try {
  await program.parseAsync();
} catch (error) {
  // Not `process.exit`, which would cut off output that a pipe has yet to take.
  process.exitCode = reportFailure(error);
}
