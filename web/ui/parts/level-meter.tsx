import type { VNode } from "preact";
import { indices } from "../../base/arrays.ts";

/** A picture of a level that the words beside it already give. */
export function LevelMeter({ level, highest = 5 }: { level: number; highest?: number }): VNode {
  return (
    <div class="level-meter" aria-hidden="true">
      {indices(highest + 1, 1).map((step) => (
        <span key={step} class={step <= level ? "reached" : undefined} />
      ))}
    </div>
  );
}
