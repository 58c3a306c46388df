import type { VNode } from "preact";

export interface Figure {
  label: string;
  value: string;
  detail?: string;
}

/** A row of headline numbers. Entries that are `false` are left out. */
export function Figures({ figures }: { figures: (Figure | false)[] }): VNode {
  return (
    <dl class="figures">
      {figures
        .filter((figure) => figure !== false)
        .map(({ label, value, detail }) => (
          <div key={label}>
            <dt>{label}</dt>
            <dd class="value">{value}</dd>
            {detail && <dd class="quiet">{detail}</dd>}
          </div>
        ))}
    </dl>
  );
}
