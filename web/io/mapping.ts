import { DOMAINS } from "./cohort.ts";
import { type ReadOptions, ROLES, type Role, SIMULATED_HEADER, USUAL_HEADERS } from "./columns.ts";
import { headerKey, type Table } from "./table.ts";

export type Field = Role | "time" | "simulated" | `covariate:${string}`;

/** The index of the column that holds each field. */
export type Mapping = Map<Field, number>;

export interface MappedTable {
  table: Table;
  mapping: Mapping;
}

/** The columns with this header: those spelled exactly so if there are any, else those spelled like it. */
export function findColumns(headers: string[], header: string): number[] {
  const where = (matches: (other: string) => boolean) =>
    headers.flatMap((other, index) => (matches(other) ? [index] : []));
  const exact = where((other) => other === header);
  const key = headerKey(header);
  return exact.length > 0 || key === "" ? exact : where((other) => headerKey(other) === key);
}

/** The user's choices first, then guesses among the other columns. What is missing is left for `checkMappings`. */
export function mapColumns(headers: string[], { columns = {}, time, covariates = [] }: ReadOptions): Mapping {
  const mapping: Mapping = new Map();
  const assign = (field: Field, header: string | null | undefined) => {
    const [index] = header ? findColumns(headers, header) : [];
    if (index !== undefined) mapping.set(field, index);
  };

  for (const role of ROLES) assign(role, columns[role]);
  const scoreWasChosen = mapping.has("score");

  const keys = headers.map(headerKey);
  for (const role of ROLES) {
    if (mapping.has(role) || columns[role] === null) continue;
    const taken = new Set(mapping.values());
    const guess = USUAL_HEADERS[role]
      .map((header) => keys.indexOf(headerKey(header)))
      .find((index) => index >= 0 && !taken.has(index));
    if (guess !== undefined) mapping.set(role, guess);
  }

  if (!scoreWasChosen && DOMAINS.every((domain) => mapping.has(domain))) mapping.delete("score");
  if (mapping.has("score")) for (const domain of DOMAINS) mapping.delete(domain);

  assign("time", time);
  assign("simulated", SIMULATED_HEADER);
  for (const name of covariates) assign(`covariate:${name}`, name);
  return mapping;
}

export function headersByRole({ table, mapping }: MappedTable): Record<Role, string | null> {
  const entries = ROLES.map((role) => [role, table.headers[mapping.get(role) ?? -1] ?? null]);
  return Object.fromEntries(entries);
}

export function unusedHeaders({ table, mapping }: MappedTable): string[] {
  const used = new Set(mapping.values());
  return table.headers.filter((header, index) => header !== "" && !used.has(index));
}
