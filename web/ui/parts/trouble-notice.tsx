import type { ComponentChildren, VNode } from "preact";

export function TroubleNotice({
  onDismiss,
  children,
}: {
  onDismiss(): void;
  children: ComponentChildren;
}): VNode {
  return (
    <div class="card trouble" role="alert">
      {children}
      <div class="actions">
        <button type="button" onClick={onDismiss}>
          Dismiss
        </button>
      </div>
    </div>
  );
}
