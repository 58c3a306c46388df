// Every child of four awkward districts is said to be the same on the list, their page, paper, the workbook, CSV and JSON.
// biome-ignore-all lint/performance/useDomNodeTextContent: what a reader sees has line breaks, and lacks what is not shown
import { readFileSync } from "node:fs";
import Papa from "papaparse";
import readExcelFile from "read-excel-file/node";
import { expect, test } from "vitest";
import { run } from "../../web/app/run.ts";
import { elpa21Classes, elpacClasses, oneScoreClasses, widaClasses } from "../worlds/awkward-classes.js";
import { browserForTests } from "./support/browser.ts";
import { openClasses } from "./support/classes.ts";
import { button, download, heading, studentRows } from "./support/steps.ts";

const open = browserForTests();

const DOMAINS = ["listening", "speaking", "reading", "writing"];
const COMPOSITE = {
  weights: { listening: 10, speaking: 20, reading: 30, writing: 40 },
  cut: 0,
  minimumLevel: 3,
};

// Each reader below gives the facts that its output holds, written alike.

const text = (value) => (value === null || value === undefined || value === "–" ? "" : String(value).trim());
const figure = (value) =>
  text(value) === "" || Number.isNaN(Number(value)) ? text(value) : String(Number(value));
const chanceOf = (value) => (text(value) === "" ? "" : String(5 * Math.round(20 * Number(value))));
const chanceIn = (words = "") =>
  /<5%|under 5%/i.test(words)
    ? "0"
    : />95%|over 95%/i.test(words)
      ? "100"
      : (/(\d+)%/.exec(words)?.[1] ?? "");
const likelyIn = (words) => /^Grade (\d+)/.exec(text(words))?.[1] ?? "";
const NOTES = {
  unknown: /first level (is )?unknown/i,
  staff: /staff may/i,
  short: /\b(is|are) short/,
  missed: /last tested in/i,
};
const notesIn = (words) =>
  Object.fromEntries(Object.entries(NOTES).map(([name, pattern]) => [name, pattern.test(words ?? "")]));
const byDomain = (factOf) => Object.fromEntries(DOMAINS.map((domain, at) => [domain, factOf(domain, at)]));
const title = (word) => word[0].toUpperCase() + word.slice(1);

function fromExport(row) {
  const ahead = text(row.likely_years_ahead);
  return {
    grade: text(row.grade),
    level: figure(row.level),
    newLevel: figure(row.coming_level),
    score: figure(row.score),
    status: text(row.status),
    change: figure(row.level_change),
    ...byDomain((domain) => figure(row[`${domain}_level`]) || text(row[domain])),
    work: text(row.in_the_way),
    points: figure(row.points_needed),
    target: figure(row.target_level),
    targetScore: figure(row.target_score),
    targetChance: chanceOf(row.target_chance),
    exit: chanceOf(row.exit_by_1),
    likely: ahead && String(Number(row.grade) + Number(ahead) - 1),
    ...notesIn(row.note),
  };
}

function fromWorkbook(row) {
  return {
    grade: text(row.Grade),
    level: figure(row.Level),
    newLevel: figure(row["Level on the new standard"]),
    score: figure(row.Score ?? row["Latest score"]),
    status: text(row.Status),
    change: figure(row.Change),
    ...byDomain((domain, at) => figure(row["Levels (L S R W)"]?.split(" ")[at] ?? row[title(domain)])),
    work: text(row["To work on"]).toLowerCase(),
    points: figure(row["Points needed"]),
    target: figure(row.Target),
    targetScore: figure(row["Target score"]),
    targetChance: chanceOf(row["Chance of meeting it"]),
    exit: chanceOf(row["Chance of exit next spring"]),
    likely: likelyIn(row["Likely to exit by"]),
    ...notesIn(row.Note),
  };
}

async function fromTable(rows) {
  const read = await rows.evaluateAll((all) =>
    all.map((row) => ({
      name: row.querySelector("button, strong").textContent,
      all: row.innerText,
      ...Object.fromEntries(
        [...row.querySelectorAll("[data-heading]")].map((cell) => [cell.dataset.heading, cell.innerText]),
      ),
    })),
  );
  const first = (cell) => figure(/^[^\s*]*/.exec(cell ?? "")[0]);
  return read.map((row) => {
    const domains = ["Listen", "Speak", "Read", "Write"].map((one) => row[one]);
    return [
      row.name,
      {
        grade: text(row.Grade),
        level: first(row.Level),
        newLevel: first(row["New level"]),
        ...("Score" in row && { score: first(row.Score) }),
        ...("Points needed" in row && { points: first(row["Points needed"]) }),
        status: text(row.Status?.split("\n")[0]),
        ...byDomain((_, at) => first(domains[at])),
        work: DOMAINS[domains.findIndex((cell) => cell?.includes("to work on"))] ?? "",
        target: first(row["Target, and chance"]),
        targetChance: chanceIn(row["Target, and chance"]),
        exit: chanceIn(row["Exit in spring"]),
        likely: likelyIn(row["Likely to exit by"]),
        ...notesIn(row.all),
      },
    ];
  });
}

/** A student's page, on screen or on paper. */
async function fromPages(pages) {
  const read = await pages.evaluateAll((all) =>
    all.map((page) => ({
      name: page.querySelector("h1, h2").textContent,
      notes: [...page.querySelectorAll(".student-notes")].map((note) => note.innerText).join(" "),
      ...Object.fromEntries(
        [...page.querySelectorAll(".fact, .parts li")].map((card) => [
          card.querySelector("h2").firstChild.textContent.trim(),
          { value: card.querySelector("strong").textContent, all: card.innerText },
        ]),
      ),
    })),
  );
  const after = (pattern, card) => figure(pattern.exec(card?.all ?? "")?.[1]);
  return read.flatMap(({ name, notes, Target, Exit, "Latest test": latest, ...cards }) => {
    if (!latest) return [];
    const marks = { Exempt: "E", "Not attempted": "N", "No score": "" };
    const [, direction, by] = /(Up|Down|No change) ?([\d.]*)/.exec(latest.all) ?? [];
    const facts = {
      level: after(/Level ([\d.]+)/, latest),
      newLevel: after(/new standard: level ([\d.]+)/, latest),
      score: after(/Score (\d+)/, latest),
      status: /^(Level|Score|None)/.test(latest.value) ? "" : latest.value,
      change: direction ? figure((direction === "Down" ? -1 : 1) * Number(by)) : "",
      ...byDomain((domain) => marks[cards[title(domain)]?.value] ?? figure(cards[title(domain)]?.value)),
      work: DOMAINS.find((domain) => cards[title(domain)]?.all.includes("To work on")) ?? "",
      points: /Has reached/.test(Exit.all) ? "0" : after(/(\d+) points? to go/, Exit),
      target: figure(Target?.value.replace(/^(Level |None)/, "")),
      targetScore: after(/score (\d+)/, Target),
      targetChance: chanceIn(Target?.all),
      exit: chanceIn(Exit.value),
      likely: after(/Likely by grade (\d+)/, Exit),
      ...notesIn(notes),
    };
    return [[name, facts]];
  });
}

async function fromFamilyPages(sheets) {
  return (await sheets.allInnerTexts()).map((words) => {
    const after = (pattern) => figure(pattern.exec(words)?.[1]);
    const [, direction, by] = /of \d\. \((Up|Down|Same) ([\d.]*)/.exec(words) ?? [];
    const marks = { "Did not need": "E", "Did not take": "N" };
    const goal = after(/overall level of ([\d.]+\d)/);
    return [
      /^\w+ [AB]\.$/m.exec(words)[0],
      {
        level: after(/overall level is ([\d.]+)/),
        change: direction ? figure((direction === "Down" ? -1 : 1) * Number(by)) : "",
        ...byDomain((domain) => {
          const [, level, without] =
            new RegExp(`${title(domain)}\\s+(?:Level ([\\d.]+)|(Did not \\w+))`).exec(words) ?? [];
          return marks[without] ?? figure(level);
        }),
        work: /matter most now: (\w+)/.exec(words)?.[1] ?? "",
        ...(goal && { target: goal }),
        ...(/This year's goal/.test(words) && { unknown: words.includes("first result") }),
      },
    ];
  });
}

async function fromCommands(files, settings) {
  const ask = async (request) => (await run({ ...request, files, settings })).data;
  const rows = [...(await ask({ task: "plan", table: "students" })).rows];
  const nameOf = new Map(rows.map(({ student, name }) => [student, name]));
  const forecasts = [...(await ask({ task: "forecast" })).students].map((one) => [
    nameOf.get(one.student),
    {
      level: figure(one.level),
      work: text(one.inTheWay),
      exit: chanceOf(one.exitBy[0]),
      likely: text(one.grades[one.exitBy.findIndex((chance) => chance >= 0.5)]),
    },
  ]);
  const targets = (settings.target ? [...(await ask({ task: "targets" })).students] : []).map((one) => [
    one.name,
    {
      target: figure(one.targetLevel),
      targetScore: figure(one.targetScore),
      targetChance: chanceOf(one.chance),
      unknown: one.firstLevelUnknown,
    },
  ]);
  return {
    "plan's JSON": rows.map((row) => [row.name, fromExport(row)]),
    "forecast's JSON": forecasts,
    ...(settings.target && { "targets' JSON": targets }),
  };
}

test.for([
  [
    "WIDA before the reset",
    widaClasses(1, 2026),
    { exitRule: "georgia", target: "steps" },
    ["newLevel", "staff", "unknown", "change"],
  ],
  [
    "WIDA of 2027, with a what-if",
    widaClasses(2),
    { exitRule: "illinois", whatIf: "massachusetts", target: "steps" },
    ["level", "target"],
  ],
  [
    "ELPA21, with a what-if",
    elpa21Classes(1),
    { composite: COMPOSITE, target: "steps" },
    ["status", "work", "targetChance"],
  ],
  ["ELPAC", elpacClasses(1), { target: "elpi" }, ["level", "work", "targetScore"]],
  ["one score", oneScoreClasses(1), {}, ["score", "points"]],
] as const)("%s", async ([, texts, chosen, expected]) => {
  const page = await open();
  const { files, settings } = await openClasses(page, texts, chosen);
  const outputs = { list: await fromTable(studentRows(page)), "student's page": [] };

  const [saved] = await Promise.all([page.waitForEvent("download"), button(page, "Save for Excel").click()]);
  const [first, second] = (await readExcelFile(readFileSync(await saved.path()))).map(
    ({ data: [header, ...rows] }) =>
      rows.map((row) => Object.fromEntries(header.map((name, at) => [name, row[at]]))),
  );
  outputs["first sheet"] = first.map((row) => [row.Student, fromWorkbook(row)]);
  outputs["second sheet"] = second.map((row) => [row.name, fromExport(row)]);
  const { data } = Papa.parse(await download(page, "This list as CSV"), {
    header: true,
    skipEmptyLines: true,
  });
  const truth = new Map(data.map((row) => [row.name, fromExport(row)]));

  const linked = await studentRows(page).getByRole("button").allInnerTexts();
  await button(page, linked[0]).click();
  for (const name of linked) {
    await heading(page, name);
    outputs["student's page"].push(...(await fromPages(page.locator(".student-view"))));
    await page.getByRole("button", { name: "Next" }).dispatchEvent("click");
  }
  await button(page, "Back to students").click();

  await button(page, "Print the list").click();
  await page.locator(".sheet").first().waitFor();
  outputs["printed list"] = await fromTable(page.locator(".sheet tbody tr"));
  await button(page, "A page for each student, in this order").click();
  await page.locator(".sheet .fact").first().waitFor();
  outputs["printed page"] = await fromPages(page.locator(".sheet"));
  await page.getByLabel("Version").selectOption("en");
  await page.locator(".sheet.family").first().waitFor();
  outputs["family page"] = await fromFamilyPages(page.locator(".sheet.family"));
  Object.assign(outputs, await fromCommands(files, settings));

  expect(truth.size).toBe(33);
  for (const fact of ["exit", "likely", "missed", ...expected])
    expect(
      [...truth.values()].some((facts) => facts[fact]),
      `some child has ${fact}`,
    ).toBe(true);
  for (const [output, children] of Object.entries(outputs)) {
    // A child who has met the rule has no forecast, and a newcomer no page.
    expect(children.length, output).toBeGreaterThanOrEqual(output.startsWith("forecast") ? 20 : 32);
    for (const [name, facts] of children)
      expect.soft(truth.get(name), `${name} in the ${output}`).toMatchObject(facts);
  }
});
