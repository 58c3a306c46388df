import type { VNode } from "preact";
import { filledIcons } from "../../wording/chances.ts";

/** A picture of a chance that the words beside it already give. */
export function ChanceBar({ chance }: { chance: number }): VNode {
  return (
    <svg class="chance-bar" aria-hidden="true">
      <rect width="100%" height="100%" rx={3} />
      <rect class="filled" width={`${filledIcons(chance)}%`} height="100%" rx={3} />
    </svg>
  );
}
