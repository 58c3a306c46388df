import type { VNode } from "preact";
import type { Range } from "../../../engine/values.ts";
import { count, expectedCount, NONE, span } from "../../wording/numbers.ts";

export function Expected({ range }: { range: Range | undefined }): VNode {
  if (!range) return <>{NONE}</>;
  return (
    <>
      {expectedCount(range.estimate)} <span class="quiet">({span(range, count)})</span>
    </>
  );
}
