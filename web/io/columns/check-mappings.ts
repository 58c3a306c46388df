import type { ProblemList } from "../../base/problem-list.ts";
import { quote, quoteList } from "../../base/wording.ts";
import { DOMAINS } from "../../cohort/cohort.ts";
import { testsOnOffer } from "../../standards/known-tests.ts";
import { findColumns } from "../formats/table.ts";
import { type ReadOptions, ROLES, type Role } from "./columns.ts";
import { canBeJudged, scoreColumnsOf } from "./mapping.ts";
import { type OpenTables, type Part, type Parts, resultColumnsOf } from "./parts.ts";

/** Reports columns that are missing or ambiguous, and files that do not fit together. Returns the tables that can be read. */
export function checkMappings(tables: OpenTables, options: ReadOptions, problems: ProblemList): OpenTables {
  const { results, rosters } = tables;
  if (results.length === 0) return { ...tables, rosters: [] };
  const passes = (check: () => void) => {
    const before = problems.count;
    check();
    return problems.count === before;
  };
  const areNamedWell = passes(() => checkNamedColumns([...results, ...rosters].flat(), options, problems));
  const sound = {
    ...tables,
    results: results.filter((parts) => passes(() => checkResults(parts, options, problems))),
  };
  checkTimeIsEverywhere(results.flat(), problems);
  return areNamedWell ? sound : { ...tables, results: [], rosters: [] };
}

function checkResults(parts: Parts, options: ReadOptions, problems: ProblemList): void {
  if (parts[0].layout?.leaveOut) {
    hasRequiredColumns(parts[0], ["student"], problems);
    return;
  }
  // One complaint for a file is enough, though each of its years may lack the same column.
  const isComplete = parts.every((part) => hasRequiredColumns(part, requiredRoles(part), problems));
  checkAmbiguousColumns(parts[0], problems);
  if (isComplete) checkOverallIsKnown(parts[0], options, problems);
}

function listHeaders({ table }: Part): string {
  return `The headers are ${quoteList(table.headers.filter(Boolean))}.`;
}

function checkNamedColumns(parts: Part[], options: ReadOptions, problems: ProblemList): void {
  const named = [
    ...ROLES.map((role) => ({ header: options.columns?.[role], purpose: `for ${role}` })),
    { header: options.time, purpose: "for time" },
    ...(options.covariates ?? []).map((header) => ({ header, purpose: "for the model's terms" })),
  ];
  for (const { header, purpose } of named) {
    if (!header) continue;
    if (parts.some(({ headers, table }) => findColumns([...headers, ...table.headers], header).length > 0))
      continue;
    problems.add({
      file: parts.length === 1 ? parts[0].table.file : undefined,
      message: `There is no column ${quote(header)} to use ${purpose}. ${listHeaders(parts[0])}`,
      fix: "Check the spelling.",
    });
  }
}

function requiredRoles(part: Part): Role[] {
  const { mapping } = part;
  if (resultColumnsOf(part).length > scoreColumnsOf(mapping).length)
    return ["student", "grade", ...DOMAINS.map((domain) => `${domain}_level` as const)];
  const hasSomeDomain = !mapping.has("score") && DOMAINS.some((domain) => mapping.has(domain));
  return ["student", "grade", ...(hasSomeDomain ? DOMAINS : (["score"] as const))];
}

export function hasRequiredColumns(part: Part, required: Role[], problems: ProblemList): boolean {
  const { table, choices, mapping, spring } = part;
  const missing = required.filter((role) => !mapping.has(role));
  if (missing.length === 0) return true;
  const names = missing.map((role) => (role === "score" ? `score (or ${DOMAINS.join(", ")})` : role));
  const remedy = missing.every((role) => choices[role] === null)
    ? "It is needed: choose a column for it."
    : `Name a column ${quote(missing[0])}, or choose one.`;
  problems.add({
    file: table.file,
    row: table.headerRow,
    message: `No column was found for ${names.join(", ")}${spring ? ` in ${spring}` : ""}. ${listHeaders(part)}`,
    fix: remedy,
    option: "columns",
  });
  return false;
}

function checkAmbiguousColumns({ table, headers, mapping }: Part, problems: ProblemList): void {
  const place = { file: table.file, row: table.headerRow };
  for (const index of new Set([...mapping.values()].map(([first]) => first))) {
    const column = table.headers[index];
    if (findColumns(headers, headers[index]).length > 1) {
      problems.add({
        ...place,
        column,
        message: "More than one column has this header.",
        fix: "Rename or delete all but one.",
      });
    }
    const roles = ROLES.filter((role) => role !== "name" && mapping.get(role)?.[0] === index);
    if (roles.length > 1) {
      problems.add({
        ...place,
        column,
        message: `The column was chosen for ${roles.join(" and ")}.`,
        fix: "Choose a different column for each.",
      });
    }
  }
}

function checkOverallIsKnown(
  { table, layout, mapping }: Part,
  options: ReadOptions,
  problems: ProblemList,
): void {
  const id = layout?.test ?? options.test;
  const test = testsOnOffer(options.definition).find((one) => one.id === id);
  if (!test || canBeJudged(test, mapping)) return;
  problems.add({
    file: table.file,
    message: `${test.name} is judged by its overall score, and only the four domains were found.`,
    fix: "Choose the column of overall scores.",
    option: "columns",
  });
}

function checkTimeIsEverywhere(parts: Part[], problems: ProblemList): void {
  const having = parts.find(({ mapping }) => mapping.has("time"));
  if (!having) return;
  for (const { table } of parts.filter(({ mapping }) => !mapping.has("time"))) {
    problems.add({
      file: table.file,
      message: `This file has no time column, but ${having.table.file} has one, so their rows cannot be put in order.`,
      fix: "Add a time column to it.",
    });
  }
}
