import type { ComponentChildren, VNode } from "preact";
import { useEffect, useRef } from "preact/hooks";

export function TroubleNotice({
  onDismiss,
  children,
}: {
  onDismiss(): void;
  children: ComponentChildren;
}): VNode {
  const notice = useRef<HTMLDivElement>(null);
  // What went wrong may have been asked for far down the page.
  useEffect(() => {
    notice.current?.scrollIntoView({ block: "nearest" });
  }, []);
  return (
    <div ref={notice} class="card trouble" role="alert">
      {children}
      <div class="actions">
        <button type="button" onClick={onDismiss}>
          Dismiss
        </button>
      </div>
    </div>
  );
}
