import type { VNode } from "preact";
import { folded } from "../../../analysis/students/listing.ts";
import { type Column, DataTable } from "../../parts/data-table.tsx";
import { Pager } from "../../parts/pager.tsx";
import { TextField } from "../../parts/text-field.tsx";
import { kept } from "../../state/kept.ts";
import { decimal, NONE } from "../../wording/numbers.ts";

const PAGE_SIZE = 10;

interface LongTableProps<Row> {
  caption: string;
  /** What a row is, in the singular. */
  noun: string;
  nameOf(row: Row): string;
  columns: (Column<Row> | false)[];
  rows: Row[];
}

/** In the file's order, a page at a time, with a search by name. */
export function LongTable<Row>({ caption, noun, nameOf, columns, rows }: LongTableProps<Row>): VNode {
  const [{ search, page }, setView] = kept(rows, "place", { search: "", page: 0 });
  const wanted = folded(search.trim());
  const found = wanted ? rows.filter((row) => folded(nameOf(row)).includes(wanted)) : rows;
  return (
    <>
      <div class="long-table-tools">
        <TextField
          label={`Find ${noun}s`}
          value={search}
          onChange={(text) => setView({ search: text, page: 0 })}
        />
        <Pager
          of={`${noun}s`}
          page={page}
          pages={Math.ceil(found.length / PAGE_SIZE)}
          onChange={(next) => setView({ search, page: next })}
        />
      </div>
      <DataTable
        caption={caption}
        columns={columns}
        rows={found.slice(page * PAGE_SIZE, (page + 1) * PAGE_SIZE)}
      />
      {found.length === 0 && <p role="status">No {noun} matches.</p>}
    </>
  );
}

type Maybe = number | null | undefined;

/** A number with its standard error. */
export function estimate(value: Maybe, error: Maybe, digits: number): VNode | string {
  if (typeof value !== "number") return NONE;
  return (
    <span class="estimate">
      {decimal(value, digits)}
      {typeof error === "number" && <span class="quiet"> ±{decimal(error, digits)}</span>}
    </span>
  );
}
