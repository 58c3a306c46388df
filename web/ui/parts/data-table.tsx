import type { ComponentChildren, VNode } from "preact";

export interface Column<Row> {
  heading: string;
  cell(row: Row): ComponentChildren;
  /** Aligned left. Other columns, after the first, hold numbers. */
  words?: boolean;
}

export interface DataTableProps<Row> {
  caption: string;
  /** The first heads its row. Entries that are `false` are left out. */
  columns: (Column<Row> | false)[];
  rows: Row[];
}

export function DataTable<Row>({ caption, columns, rows }: DataTableProps<Row>): VNode {
  const [first, ...rest] = columns.filter((column) => column !== false);
  const alignment = (column: Column<Row>): string | undefined => (column.words ? undefined : "number");
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a table that scrolls sideways must be reachable by keyboard
    <section class="table-scroll" aria-label={caption} tabIndex={0}>
      <table>
        <caption class="visually-hidden">{caption}</caption>
        <thead>
          <tr>
            <th scope="col">{first.heading}</th>
            {rest.map((column) => (
              <th key={column.heading} scope="col" class={alignment(column)}>
                {column.heading}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row, index) => (
            <tr key={index}>
              <th scope="row">{first.cell(row)}</th>
              {rest.map((column) => (
                <td key={column.heading} class={alignment(column)}>
                  {column.cell(row)}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </section>
  );
}
