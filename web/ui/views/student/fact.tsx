import type { ComponentChildren, VNode } from "preact";

export type Line = string | false | null | undefined | 0;

export function Fact({
  title,
  when,
  value,
  aside,
  lines,
  children,
}: {
  title: string;
  when?: string | null;
  value: string;
  aside?: Line;
  lines: Line[];
  children?: ComponentChildren;
}): VNode {
  return (
    <section class="fact">
      <h2>
        {title} {when && <span>{when}</span>}
      </h2>
      <p class="figure">
        <strong>{value}</strong> {aside || null}
      </p>
      {lines.map((line) => !!line && <p key={line}>{line}</p>)}
      {children}
    </section>
  );
}
