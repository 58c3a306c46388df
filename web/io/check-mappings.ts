import { DOMAINS } from "./cohort.ts";
import { type ReadOptions, ROLES, type Role } from "./columns.ts";
import { findColumns, type MappedTable } from "./mapping.ts";
import type { ProblemList } from "./problem-list.ts";
import { quote, quoteList } from "./wording.ts";

/** Reports columns that are missing or ambiguous, and files that do not fit together. */
export function checkMappings(tables: MappedTable[], options: ReadOptions, problems: ProblemList): void {
  if (tables.length === 0) return;
  checkNamedColumns(tables, options, problems);
  for (const table of tables) {
    checkRequiredColumns(table, options, problems);
    checkAmbiguousColumns(table, problems);
  }
  checkFilesAgree(tables, problems);
}

function listHeaders({ table }: MappedTable): string {
  return `The headers are ${quoteList(table.headers.filter(Boolean))}.`;
}

function checkNamedColumns(tables: MappedTable[], options: ReadOptions, problems: ProblemList): void {
  const named = [
    ...ROLES.map((role) => ({ header: options.columns?.[role], purpose: `for ${role}` })),
    { header: options.time, purpose: "for time" },
    ...(options.covariates ?? []).map((header) => ({ header, purpose: "for the model's terms" })),
  ];
  for (const { header, purpose } of named) {
    if (!header || tables.some(({ table }) => findColumns(table.headers, header).length > 0)) continue;
    problems.add({
      file: tables.length === 1 ? tables[0].table.file : undefined,
      message: `There is no column ${quote(header)} to use ${purpose}. ${listHeaders(tables[0])}`,
      fix: "Check the spelling.",
    });
  }
}

function checkRequiredColumns(mapped: MappedTable, options: ReadOptions, problems: ProblemList): void {
  const { table, mapping } = mapped;
  const hasSomeDomain = DOMAINS.some((domain) => mapping.has(domain));
  const required: Role[] = ["student", "grade", ...(hasSomeDomain ? DOMAINS : (["score"] as const))];
  const missing = required.filter((role) => !mapping.has(role));
  if (missing.length === 0) return;
  const names = missing.map((role) => (role === "score" ? `score (or ${DOMAINS.join(", ")})` : role));
  const remedy = missing.every((role) => options.columns?.[role] === null)
    ? "It is needed: choose a column for it."
    : `Name a column ${quote(missing[0])}, or choose one (on the command line, --column ${missing[0]}=HEADER).`;
  problems.add({
    file: table.file,
    row: table.headerRow,
    message: `No column was found for ${names.join(", ")}. ${listHeaders(mapped)}`,
    fix: remedy,
  });
}

function checkAmbiguousColumns({ table, mapping }: MappedTable, problems: ProblemList): void {
  const place = { file: table.file, row: table.headerRow };
  for (const index of new Set(mapping.values())) {
    const column = table.headers[index];
    if (findColumns(table.headers, column).length > 1) {
      problems.add({
        ...place,
        column,
        message: "More than one column has this header.",
        fix: "Rename or delete all but one.",
      });
    }
    const roles = ROLES.filter((role) => role !== "name" && mapping.get(role) === index);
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

function checkFilesAgree(tables: MappedTable[], problems: ProblemList): void {
  for (const field of ["year", "time"] as const) {
    const having = tables.find(({ mapping }) => mapping.has(field));
    if (!having) continue;
    for (const { table } of tables.filter(({ mapping }) => !mapping.has(field))) {
      problems.add({
        file: table.file,
        message: `This file has no ${field} column, but ${having.table.file} has one, so their rows cannot be put in order.`,
        fix: `Add a ${field} column to it.`,
      });
    }
  }
  const single = tables.find(({ mapping }) => mapping.has("score"));
  const byDomain = tables.find(({ mapping }) => DOMAINS.every((domain) => mapping.has(domain)));
  if (single && byDomain) {
    problems.add({
      file: single.table.file,
      message: `This file has one score per test, but ${byDomain.table.file} has four domains.`,
      fix: "Use files of one kind at a time.",
    });
  }
}
