import type { VNode } from "preact";
import type { AreaKind, DotKind, LineKind } from "./marks.tsx";

export type KeyEntry = [kind: LineKind | AreaKind | DotKind | "target", meaning: string];

export const TARGET_MARK = "M-5,-4h10l-5,8z";

function Swatch({ kind }: { kind: KeyEntry[0] }): VNode {
  if (kind === "target") return <path class={kind} d={TARGET_MARK} transform="translate(13 7)" />;
  if (kind === "observed" || kind === "estimated" || kind === "hollow")
    return <circle class={kind} cx={13} cy={7} r={5} />;
  if (kind === "band" || kind === "inner-band" || kind === "bar") {
    return <rect class={kind} x={2} y={1} width={22} height={12} />;
  }
  return <path class={`line ${kind}`} d="M1,7H25" />;
}

/** Entries that are `false` are left out, so a caller can list marks that may not be drawn. */
export function Key({ entries }: { entries: (KeyEntry | false)[] }): VNode {
  return (
    <ul class="key">
      {entries
        .filter((entry) => entry !== false)
        .map(([kind, meaning]) => (
          <li key={meaning}>
            <svg width={26} height={14} aria-hidden="true">
              <Swatch kind={kind} />
            </svg>
            {meaning}
          </li>
        ))}
    </ul>
  );
}
