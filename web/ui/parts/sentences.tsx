import type { VNode } from "preact";

export function Sentences({ items }: { items: string[] }): VNode | null {
  if (items.length === 0) return null;
  return (
    <ul class="sentences">
      {items.map((item) => (
        <li key={item}>{item}</li>
      ))}
    </ul>
  );
}
