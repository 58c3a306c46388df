import type { ComponentChildren, VNode } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { returnTo } from "../state/place.ts";
import { takePlace } from "../state/route.ts";

interface ViewHeadingProps {
  title: string;
  /** What the view is about. When it changes, the view counts as newly opened. */
  subject?: unknown;
  children?: ComponentChildren;
}

/** Takes the focus when its view opens, as a new page would, so that a screen reader announces the change. */
export function ViewHeading({ title, subject, children }: ViewHeadingProps): VNode {
  const heading = useRef<HTMLHeadingElement>(null);
  useEffect(() => {
    scrollTo(0, 0);
    // Next and Previous keep the focus, to be pressed again.
    if (!document.activeElement?.closest(".pager")) heading.current?.focus({ preventScroll: true });
    const place = takePlace();
    if (place) returnTo(place);
  }, [subject]);
  return (
    <div class="view-heading">
      <h1 ref={heading} tabIndex={-1}>
        {title}
      </h1>
      {children && <p class="lead">{children}</p>}
    </div>
  );
}
