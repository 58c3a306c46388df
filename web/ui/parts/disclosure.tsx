import type { ComponentChildren, VNode } from "preact";

export function Disclosure({ label, children }: { label: string; children: ComponentChildren }): VNode {
  return (
    <details>
      <summary>{label}</summary>
      <div class="stack">{children}</div>
    </details>
  );
}
