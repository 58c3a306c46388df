import type { ComponentChildren, VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

interface DisclosureProps {
  label: string;
  /** Opens it. Only the user closes it. */
  startsOpen?: boolean;
  children: ComponentChildren;
}

export function Disclosure({ label, startsOpen, children }: DisclosureProps): VNode {
  const details = useRef<HTMLDetailsElement>(null);
  useLayoutEffect(() => {
    if (startsOpen && details.current) details.current.open = true;
  }, [startsOpen]);
  return (
    <details ref={details}>
      <summary>{label}</summary>
      <div class="stack">{children}</div>
    </details>
  );
}
