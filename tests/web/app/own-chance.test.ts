import { readFileSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { run } from "../../../web/app/run.ts";
import { file } from "../io/helpers.ts";

const [header, ...rows] = readFileSync("public/example-elpa21.csv", "utf8").trim().split("\n");
const ids = [...new Set(rows.map((row) => row.split(",")[0]))];
const histories = ids.map((id) => rows.filter((row) => row.startsWith(`${id},`)));
const filesOf = (kept: string[][]) => [file([header, ...kept.flat()].join("\n"))];

test("under a saved model, no chance of a band moves when other children are left out", async () => {
  const { saveModel } = await run({ task: "fit", files: { results: filesOf(histories) } });
  const model = file(saveModel(), "model.json");
  const chancesOf = async (kept: string[][]) => {
    const files = { results: filesOf(kept), model };
    const { data } = await run({ task: "targets", files, settings: { target: "louisiana" } });
    return [...data.students].flatMap(({ student, chance }) => (chance === null ? [] : [[student, chance]]));
  };
  const amongAll = new Map(await chancesOf(histories));

  // How a child's domains go together depends on their number of tests, so a change in the mix is what would show.
  const lengths = fc.subarray([1, 2, 3, 4], { minLength: 1 });
  const property = fc.asyncProperty(lengths, fc.integer({ min: 5, max: 9 }), async (leftOut, spared) => {
    const chances = await chancesOf(
      histories.filter(({ length }, at) => !leftOut.includes(length) || at % spared === 0),
    );
    expect(chances.length).toBeGreaterThan(20);
    expect(chances).toEqual(chances.map(([student]) => [student, expect.closeTo(amongAll.get(student), 9)]));
  });
  await fc.assert(property, { seed: 1, numRuns: 4, endOnFailure: true });
}, 60_000);
