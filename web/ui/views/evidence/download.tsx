import type { VNode } from "preact";
import { downloadTable } from "../../state/evidence.ts";
import type { Results } from "../../state/results.ts";

/** `what` names the button, and the file. */
export function Download({ results, what, csv }: { results: Results; what: string; csv(): string }): VNode {
  return (
    <button type="button" onClick={() => downloadTable(results, what.replaceAll(" ", "-"), csv())}>
      Download {what}
    </button>
  );
}
