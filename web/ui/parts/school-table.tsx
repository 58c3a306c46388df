import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { DataTable, type DataTableProps } from "./data-table.tsx";
import { Pager } from "./pager.tsx";

/** A row per school, a page at a time. */
export function SchoolTable<Row>({
  rows,
  perPage,
  ...table
}: DataTableProps<Row> & { perPage: number }): VNode {
  const [page, setPage] = useState(0);
  return (
    <>
      <DataTable {...table} rows={rows.slice(page * perPage, (page + 1) * perPage)} />
      <Pager of="schools" page={page} pages={Math.ceil(rows.length / perPage)} onChange={setPage} />
    </>
  );
}
