import { expect, test } from "vitest";
import {
  languageOf,
  unfinishedNotes,
  wordingFor,
  wordingOrEnglish,
} from "../../../../web/analysis/families/languages.ts";
import { amountPhrase } from "../../../../web/analysis/families/notice.ts";
import { faultIn } from "../../../../web/analysis/families/phrase-faults.ts";
import { phraseTable } from "../../../../web/analysis/families/phrase-table.ts";
import { ENGLISH, PHRASE_KEYS, SPANISH, sayingIn } from "../../../../web/analysis/families/phrases.ts";
import { readPhraseFiles } from "../../../../web/analysis/families/read-phrases.ts";
import { writeCsv } from "../../../../web/io/formats/write-csv.ts";
import { workbookPieces } from "../../../../web/io/formats/write-workbook.ts";
import { MOCK_ARABIC } from "../../mock-phrases.ts";

const asCsv = (translations, edit = (text) => text) => {
  const { header, rows } = phraseTable(translations, []);
  return { name: "phrases.csv", bytes: Buffer.from(edit(writeCsv(header, rows))) };
};

test("every phrase has a Spanish of its own, with the same placeholders", () => {
  expect(PHRASE_KEYS.filter((key) => SPANISH[key] === ENGLISH[key] || faultIn(key, SPANISH[key]))).toEqual(
    [],
  );
});

test("a family is never told 0 or 100", () => {
  expect([0, 0.61, 1].map((chance) => amountPhrase(sayingIn(SPANISH), chance))).toEqual([
    "menos de 5",
    "unos 60",
    "más de 95",
  ]);
});

test("a language is known by its name or its ISO code, and any other word stands for itself", () => {
  const words = [
    "SPA",
    "es-MX",
    "Español",
    "spanish",
    "ara",
    "VIE",
    "Lao",
    "Mam",
    "K'iche'",
    "01",
    "constructor",
  ];
  expect(words.map((word) => languageOf(word).name).join()).toBe(
    "Spanish,Spanish,Spanish,Spanish,Arabic,Vietnamese,Lao,Mam,K'iche',01,constructor",
  );
});

test("the workbook has an empty column for each home language, and comes back as it was filled in", async () => {
  const table = phraseTable({ Arabic: MOCK_ARABIC }, ["Spanish", "Somali", "Arabic"]);
  expect(table.header).toEqual(["Phrase", "Notes", "English", "Spanish", "Arabic", "Somali"]);
  const read = await readPhraseFiles([
    { name: "phrases.xlsx", bytes: new Uint8Array(Buffer.concat([...workbookPieces([table])])) },
  ]);
  expect(read).toEqual({ Arabic: MOCK_ARABIC });
  expect(wordingFor(read, "ARA")).toMatchObject({ tag: "ar", direction: "rtl" });
});

test("one translator's file does not undo another's corrections of the Spanish", async () => {
  const corrected = { ...SPANISH, kindergarten: "jardín de niños" };
  const read = await readPhraseFiles([asCsv({ Spanish: corrected }), asCsv({ Arabic: MOCK_ARABIC })]);
  expect(read).toEqual({ Spanish: corrected, Arabic: MOCK_ARABIC });
});

test("marks of direction and spaces inside the braces do no harm", async () => {
  const file = asCsv({ Arabic: { ...MOCK_ARABIC, about: "نحو {\u200f Count\u200e}" } });
  expect((await readPhraseFiles([file])).Arabic.about).toBe("نحو {count}");
});

test.for([
  ["grado {grado}", /row 6, column "Spanish": The phrase grade lacks \{grade\}, and has \{grado\}/],
  ["grado {grade", /row 6, column "Spanish": The phrase grade lacks \{grade\}, and has \{ /],
  ["grado", /lacks \{grade\}\. Copy \{grade\} from the English/],
  ["???? {grade}", /lost letters.*CSV UTF-8/],
  [`${"muy ".repeat(30)}{grade}`, /has 127 characters, and the page has room for 66/],
] as const)("%s is refused, with its place and its fix", async ([grade, message]) => {
  await expect(readPhraseFiles([asCsv({ Spanish: { ...SPANISH, grade } })])).rejects.toThrow(message);
});

test("a translated key, a doubled row and a file of something else are refused", async () => {
  const withKey = (key) => readPhraseFiles([asCsv({}, (text) => text.replace("\nfocus,", `\n${key},`))]);
  await expect(withKey("enfoque")).rejects.toThrow('"enfoque" is not one of the phrases');
  await expect(withKey("title")).rejects.toThrow("title is given twice");
  await expect(
    readPhraseFiles([{ name: "a.csv", bytes: Buffer.from("student,grade\n1,2\n") }]),
  ).rejects.toThrow("not a file of phrases");
});

test("a language that lacks a phrase is reported, and none of it is used", async () => {
  const read = await readPhraseFiles([asCsv({ Arabic: { ...MOCK_ARABIC, focus: "" } })]);
  expect(unfinishedNotes(read)).toEqual([
    expect.stringMatching(/^Arabic lacks 1 of .*: focus\..*wholly in English/),
  ]);
  expect(wordingOrEnglish(read, "Arabic").phrases).toBe(ENGLISH);
});

test("a column of comments is no language, and accents that are stored apart are no correction", async () => {
  const file = asCsv({ "Translator's comments": { grade: "Which word??" } }, (text) => text.normalize("NFD"));
  expect(await readPhraseFiles([file])).toEqual({});
});
