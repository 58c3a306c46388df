import type { Command } from "commander";
import { addCalibrate } from "./calibrate.ts";
import { addScore } from "./score.ts";
import { addSgp } from "./sgp.ts";
import { addSgpReliability } from "./sgp-reliability.ts";
import { addSimulateItems } from "./simulate-items.ts";

export function addItemCommands(program: Command): void {
  for (const add of [addCalibrate, addScore, addSgp, addSgpReliability, addSimulateItems]) add(program);
}
