import { type Command, InvalidArgumentError, Option } from "commander";
import {
  DEFAULT_SCALE,
  digitsFor,
  type Precision,
  parseGrade,
  parseScale,
  parseYear,
  type ResponseHeaders,
  run,
  SCALE_ADVICE,
  type Scale,
  type ScoredStudent,
  type Scores,
} from "../../app/index.ts";
import { PROFILE_TESTS } from "../../standards/known-tests.ts";
import { print, textLines, textTable, withError } from "../formats.ts";
import { loadFile } from "../gather-files.ts";
import { likeCell, RESPONSES_HELP, responseColumnOption } from "../item-options.ts";
import { addCommonOptions, type CommonFlags, type InputFlags } from "../options.ts";
import { terminalHost } from "../requests.ts";
import { tellNotes } from "../terminal.ts";

interface Flags extends CommonFlags, Pick<InputFlags, "cuts" | "test"> {
  items: string;
  scale?: Scale[];
  grade?: number;
  year?: number;
  column?: ResponseHeaders;
}

export function addScore(program: Command): void {
  const { centre, unit } = DEFAULT_SCALE;
  const command = program
    .command("score")
    .description("turn scored answers into scale scores and levels; --format csv writes a cohort file")
    .argument("<responses>", RESPONSES_HELP)
    .requiredOption(
      "--items <file>",
      "calibrate's JSON, or a CSV file: item, a slope per dimension, d1, d2, ...",
    )
    .option(
      "--scale <[dimension=]center,unit>",
      `scale score = center + unit × ability, repeatable (default: ${centre},${unit})`,
      collectScale,
    )
    .option("--cuts <file>", "give levels and status by these cuts: grade,domain,level2,level3,level4,level5")
    .addOption(
      new Option("--test <test>", "give levels and status by this test's built-in cuts").choices(
        PROFILE_TESTS.map(({ id }) => id),
      ),
    )
    .option("--grade <grade>", "the grade, where the file gives none", likeCell(parseGrade))
    .option("--year <year>", "the spring of the test, where the file gives none", likeCell(parseYear))
    .addOption(responseColumnOption());
  addCommonOptions(command).action(scoreFile);
}

function collectScale(text: string, earlier: Scale[] = []): Scale[] {
  const scale = parseScale(text);
  if (!scale) throw new InvalidArgumentError(SCALE_ADVICE);
  return [...earlier, scale];
}

async function scoreFile(path: string, flags: Flags): Promise<void> {
  const files = {
    items: await loadFile(flags.items),
    cuts: await loadFile(flags.cuts),
    responses: await loadFile(path),
  };
  const settings = { columns: flags.column, test: flags.test, year: flags.year };
  const { output } = await run(
    { task: "score", files, settings, scales: flags.scale, grade: flags.grade },
    terminalHost(),
  );
  if (!output) return;
  const scores = output.data;
  if (flags.format === "csv" && scores.students.every(({ grade }) => grade === null)) {
    tellNotes([
      "To forecast from this file it needs a grade: add a grade column to the responses, or give --grade.",
    ]);
  }
  print(flags, output, () =>
    [
      precisionTable(scores),
      textLines(["Scale scores, with standard errors in parentheses:"]),
      studentTable(scores),
    ].join("\n"),
  );
}

function precisionTable({ precision }: Scores): string {
  const cells = (own: Precision | null) => [
    own?.reliability?.toFixed(2) ?? "",
    own?.typicalSe?.toFixed(1) ?? "",
  ];
  const compares = precision.some(({ separate }) => separate);
  const numeric = [
    "reliability",
    "typical se",
    ...(compares ? ["reliability alone", "typical se alone"] : []),
  ];
  const rows = precision.map((own) => [own.score, ...cells(own), ...(compares ? cells(own.separate) : [])]);
  return textTable(["score", ...numeric], rows, numeric);
}

function studentTable(scores: Scores): string {
  const { scoreNames, students, hasLevels } = scores;
  const digits = digitsFor(scores);
  const rows = students.map((own) => [
    own.student,
    String(own.answered),
    ...own.scaleScores.map((value, index) => withError(value, own.scaleSe[index], digits)),
    ...(hasLevels ? levelCells(own) : []),
  ]);
  const numeric = ["answered", ...scoreNames];
  return textTable(
    ["student", ...numeric, ...(hasLevels ? ["profile (chance)", "status (chance)"] : [])],
    rows,
    numeric,
  );
}

function levelCells({
  profile,
  profileChance,
  status = "Not determined",
  statusChances,
}: ScoredStudent): string[] {
  const withChance = (text: string, chance?: number | null) =>
    typeof chance === "number" ? `${text} (${chance.toFixed(2)})` : text;
  return [
    withChance(profile ?? "", profileChance),
    withChance(status, status === "Not determined" ? null : statusChances?.[status]),
  ];
}
