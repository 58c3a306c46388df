import type { VNode } from "preact";
import { shownMessage } from "../wording/messages.ts";

export function Sentences({ items }: { items: string[] }): VNode | null {
  if (items.length === 0) return null;
  return (
    <ul class="sentences">
      {items.map((item) => (
        <li key={item}>{shownMessage(item)}</li>
      ))}
    </ul>
  );
}
