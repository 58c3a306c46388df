import type { Command } from "commander";
import type { FittedModel } from "../analysis/fit/results.ts";
import { prepareForecasts } from "../analysis/forecast/forecast.ts";
import { saveModel } from "../analysis/saved/save-model.ts";
import type { Engine } from "../engine/engine.ts";
import { pageWithModel } from "../io/formats/page-with-model.ts";
import { saveFile } from "./disk.ts";
import type { InputFlags } from "./options.ts";
import { readPage } from "./page-server.ts";
import { progressReporter, tell } from "./terminal.ts";

export function addSaveOptions(command: Command): Command {
  return command
    .option("--save <file>", "save the model as JSON, for forecast --using; it holds no student")
    .option("--save-page <file>", "save the whole page as one HTML file, with the model inside");
}

export function saveModelFiles(
  engine: Engine,
  fitted: FittedModel,
  { save, savePage, time }: InputFlags,
): void {
  if (save === undefined && savePage === undefined) return;
  if (!fitted.summary.converged) {
    tell("A fit that did not converge is not saved.");
    return;
  }
  const { forecaster } = prepareForecasts(engine, fitted, progressReporter());
  const text = saveModel(engine, fitted, forecaster, time);
  if (save !== undefined) saveFile(save, text);
  if (savePage !== undefined) saveFile(savePage, pageWithModel(new TextDecoder().decode(readPage()), text));
}
