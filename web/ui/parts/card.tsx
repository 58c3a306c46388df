import { type ComponentChildren, createContext, type VNode } from "preact";
import { useContext, useLayoutEffect, useRef } from "preact/hooks";

interface Fold {
  /** What the card would say, in a line. */
  gist: string;
  /** Opens it. Only the user closes it. */
  startsOpen?: boolean;
  onOpen?(): void;
}

const Folding = createContext<Fold | null>(null);

/** The card inside shows as one line that opens. */
export function Folded({ children, ...fold }: Fold & { children: ComponentChildren }): VNode {
  return <Folding.Provider value={fold}>{children}</Folding.Provider>;
}

export function Card({ title, children }: { title: string; children: ComponentChildren }): VNode {
  const fold = useContext(Folding);
  const details = useRef<HTMLDetailsElement>(null);
  useLayoutEffect(() => {
    if (fold?.startsOpen && details.current) details.current.open = true;
  }, [fold?.startsOpen]);
  return fold ? (
    <details
      class="folded"
      ref={details}
      onToggle={({ currentTarget }) => currentTarget.open && fold.onOpen?.()}
    >
      <summary>
        <h2>{title}</h2>
        <span class="quiet">{fold.gist}</span>
      </summary>
      <div class="stack">{children}</div>
    </details>
  ) : (
    <section class="card">
      <h2>{title}</h2>
      {children}
    </section>
  );
}
