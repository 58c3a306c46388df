import type { VNode } from "preact";

const LEVELS = [1, 2, 3, 4, 5];

/** A picture of a level that the words beside it already give. */
export function LevelMeter({ level }: { level: number }): VNode {
  return (
    <div class="level-meter" aria-hidden="true">
      {LEVELS.map((step) => (
        <span key={step} class={step <= level ? "reached" : undefined} />
      ))}
    </div>
  );
}
