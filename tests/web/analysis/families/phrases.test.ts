import { describe, expect, test } from "vitest";
import { homeLanguagesOf } from "../../../../web/analysis/families/home-language.ts";
import { languageOf } from "../../../../web/analysis/families/language-names.ts";
import {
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

test.for([
  [
    "Spanish",
    "SPA",
    "es-MX",
    "es_419",
    "Español",
    "spanish",
    "SP",
    "01 - Spanish",
    "01-Spanish",
    "Spanish (SPA)",
  ],
  [
    "Spanish",
    "SPA - SPANISH",
    "SPA Spanish",
    "010 Spanish",
    "Spanish - 01",
    "SO: Spanish",
    "Spanish; Castilian",
  ],
  ["Spanish", "uri://ed-fi.org/LanguageDescriptor#spa", "01 (spa)"],
  ["Tagalog", "tgl", "tl", "fil", "Filipino (Pilipino)"],
  ["Persian", "fas", "per", "Farsi", "Farsi (Persian)"],
  ["Mandarin", "cmn", "Mandarin (Putonghua)", "Chinese, Mandarin", "07 - Chinese (Mandarin)"],
  ["Traditional Chinese", "zh-Hant-TW", "Chinese (Traditional)"],
  ["Haitian Creole", "hat", "Haitian; Haitian Creole"],
  ["Karen", "kar"],
  ["Chuukese", "chk"],
  ["Mon", "mnw"],
  ["Mongolian", "mon", "MN"],
  ["Ga", "gaa"],
  ["Irish", "ga"],
])("%s is known however a student system writes it", (words) => {
  expect(words.map((word) => languageOf(word).name)).toEqual(words.map(() => words[0]));
});

test("any other word stands for itself, even beside a known one", () => {
  const words = [
    "01",
    "constructor",
    "French (Creole)",
    "Spanish/Mam",
    "Spanish Sign Language",
    "Kurdish (Sorani)",
  ];
  expect(words.map((word) => languageOf(word))).toEqual(words.map((name) => ({ name, tag: "und" })));
});

test("a word in capitals is a code among codes, and a name among names", () => {
  const namesOf = (...values) =>
    homeLanguagesOf({
      columns: [{ header: "Home Language", values, codes: Int32Array.from(values.keys()), several: [] }],
      entries: values.length,
    }).names;
  expect(namesOf("MON", "SPA")).toEqual(["Mongolian", "Spanish"]);
  expect(namesOf("MON", "GA", "SPANISH")).toEqual(["Mon", "Ga", "Spanish"]);
});

test("Mandarin is written in Chinese, unless it has phrases of its own", () => {
  expect(wordingFor({ Chinese: SPANISH }, "cmn").language).toBe("Chinese");
  expect(wordingFor({ Chinese: SPANISH, Mandarin: ENGLISH }, "cmn").phrases).toEqual(ENGLISH);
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

describe("a second translator's file, downloaded before the first language was corrected", () => {
  const corrected = { ...MOCK_ARABIC, title: "عنوان جديد" };
  const stale = (edit = (text) => text) =>
    asCsv({ Arabic: MOCK_ARABIC, Somali: { title: "Begun" } }, (text) =>
      edit(text.replace("Begun", "Horumar")),
    );
  const Somali = { title: "Horumar" };

  test("leaves the correction, loaded after it or with it in either order", async () => {
    expect(await readPhraseFiles([stale()], { Arabic: corrected })).toEqual({ Somali });
    const mended = asCsv({ Arabic: MOCK_ARABIC }, (text) => text.replace(MOCK_ARABIC.title, corrected.title));
    for (const files of [
      [stale(), mended],
      [mended, stale()],
    ])
      expect(await readPhraseFiles(files)).toEqual({ Arabic: corrected, Somali });
  });

  test("changes only the phrases that were changed in it", async () => {
    const file = stale((text) =>
      text.replace(MOCK_ARABIC.help_heading, "مساعدة").replace("kínder", "jardín"),
    );
    expect(
      await readPhraseFiles([file], { Arabic: corrected, Spanish: { ...SPANISH, few: "pocos" } }),
    ).toEqual({
      Arabic: { ...corrected, help_heading: "مساعدة" },
      Spanish: { ...SPANISH, few: "pocos", kindergarten: "jardín" },
      Somali,
    });
  });

  test("is refused beside another that changes the same phrase otherwise", async () => {
    await expect(
      readPhraseFiles([stale(), stale((text) => text.replace("Horumar", "Kale"))]),
    ).rejects.toThrow(/two different columns for "Somali", which both change the phrase title/);
  });
});

test("a correction can be taken back, and a file without the last row still loads", async () => {
  const Spanish = { ...SPANISH, kindergarten: "jardín" };
  const undone = asCsv({ Spanish }, (text) => text.replace("jardín", "kínder"));
  expect(await readPhraseFiles([undone], { Spanish })).toEqual({ Spanish: SPANISH });
  const older = asCsv({ Arabic: MOCK_ARABIC }, (text) => text.replace(/as_downloaded.*/s, ""));
  expect(await readPhraseFiles([older], { Spanish })).toEqual({ Arabic: MOCK_ARABIC });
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
