import * as v from "valibot";
import type { InputFile } from "../../base/input-file.ts";
import { InputError } from "../../base/problem.ts";
import { textOf } from "../../io/formats/decode.ts";
import { parseModelInPage } from "../../io/formats/page-with-model.ts";
import { contradictionIn } from "../../standards/check-definition.ts";
import { kindOf } from "../../standards/kinds.ts";
import { hasExitRule } from "../../standards/standard.ts";
import { isBuiltIn } from "../design/columns.ts";
import { reportedScoresOf } from "./about.ts";
import { drawFits, effectsPerStudent } from "./draws.ts";
import { FORMAT_NAME, FORMAT_VERSION, SAVED_MODEL, type SavedModel } from "./format.ts";
import { migrate } from "./migrate.ts";
import { regressionsFit } from "./regressions.ts";

const LARGEST_BYTES = 200_000_000;

const MOST_SDS_IN_A_STEP = 2;
const HEADING = v.object({ format: v.literal(FORMAT_NAME), version: v.unknown() });

export function damagedModel(detail: string, file?: string): InputError {
  return new InputError({
    file,
    message: `The saved model is damaged: ${detail}.`,
    fix: "Ask for a fresh copy, or save the model again.",
  });
}

/** Whatever the file holds, this returns a model whose parts fit each other or throws an `InputError`. */
export function readModel(file: InputFile): SavedModel {
  const json = parseJson(file);
  if (!v.is(HEADING, json)) {
    throw new InputError({
      file: file.name,
      message: "This is not a saved Exitcast model, or it has been cut short.",
      fix: "Use the file that Exitcast wrote when the model was saved. Scores go in CSV or Excel files.",
    });
  }
  if (typeof json.version === "number" && json.version > FORMAT_VERSION) {
    throw new InputError({
      file: file.name,
      message: `This model has format version ${json.version}, and this Exitcast reads versions up to ${FORMAT_VERSION}.`,
      fix: "Use a newer Exitcast.",
    });
  }
  const parsed = v.safeParse(SAVED_MODEL, migrate(json), { abortEarly: true });
  if (!parsed.success)
    throw damagedModel(
      `"${v.getDotPath(parsed.issues[0])}" is missing or has an impossible value`,
      file.name,
    );
  const fits =
    parsed.output.reference?.members.flatMap((member) => ("fit" in member ? member.fit : [])) ?? [];
  const misfit = misfitIn(parsed.output) ?? (fits.some(misfitIn) ? "reference" : undefined);
  if (misfit) throw damagedModel(`"${misfit}" does not fit the rest`, file.name);
  return parsed.output;
}

function parseJson(file: InputFile): unknown {
  if (file.bytes.length > LARGEST_BYTES) return null;
  try {
    const text = textOf(file.bytes);
    return /^\s*</.test(text) ? parseModelInPage(text) : JSON.parse(text);
  } catch {
    return null;
  }
}

/** The first field that contradicts the others. */
function misfitIn(saved: SavedModel): string | undefined {
  const { model, scores, standard, draws, yearShifts } = saved;
  const isPerDraw = (lists: number[][], size: number) =>
    lists.length === draws.length && lists.every(({ length }) => length === size);
  const schoolSize = effectsPerStudent(saved) + 1;
  const allTerms = model.hazard ? [model.growth, model.hazard] : [model.growth];
  const isKnown = ({ variable }: { variable: string }) =>
    isBuiltIn(variable) || saved.covariates.some(({ name }) => name === variable);
  const [{ residual, student }] = draws;
  const sdOf = (score: number) =>
    Math.hypot(Math.exp(residual.logSds[score]), Math.exp(student.logSds[score]));
  const reported = reportedScoresOf(saved).length;
  const { judged, columns } = kindOf(standard);
  const checks = {
    scores: reported >= judged.length && reported <= columns.length,
    model: model.hazard !== null || (model.scoreTerm === "none" && model.shared === "none"),
    intercepts: allTerms.every(({ intercepts, columns }) => intercepts <= columns.length),
    covariates: allTerms.every(({ columns }) => columns.every(({ parts }) => parts.every(isKnown))),
    standard:
      !contradictionIn(standard) &&
      (reported === 2 || !standard.patches?.some(({ of }) => of === "score2")) &&
      (hasExitRule(standard) || (model.hazard && model.scoreTerm !== "met_rule")),
    draws: draws.every((draw) => drawFits(saved, draw)),
    schools: saved.schools.every(({ effects }) => isPerDraw(effects, schoolSize)),
    combined: saved.combined === null || regressionsFit(saved, saved.combined),
    // A cut is reached from half a step below it, so a step that is wide beside the scores would move every cut.
    step: scores.every(
      ({ step, offset }, score) => offset >= 0 && offset <= step && step <= MOST_SDS_IN_A_STEP * sdOf(score),
    ),
    otherSchools: isPerDraw(saved.otherSchools, schoolSize),
    yearShifts: yearShifts === null || isPerDraw(yearShifts, yearShifts[0]?.length),
  };
  return Object.entries(checks).find(([, holds]) => !holds)?.[0];
}
