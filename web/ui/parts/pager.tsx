import type { VNode } from "preact";
import { count } from "../wording/numbers.ts";

interface PagerProps {
  /** What is being paged, in the plural. */
  of: string;
  /** Counting from 0. */
  page: number;
  pages: number;
  onChange(page: number): void;
}

export function Pager({ of, page, pages, onChange }: PagerProps): VNode | null {
  if (pages <= 1) return null;
  // A button that became `disabled` under the keyboard would drop the focus.
  const turnTo = (target: number, label: string): VNode => {
    const exists = target >= 0 && target < pages;
    return (
      <button type="button" aria-disabled={!exists} onClick={() => exists && onChange(target)}>
        {label}
      </button>
    );
  };
  return (
    <nav class="pager" aria-label={`Pages of ${of}`}>
      {turnTo(page - 1, "Previous")}
      <span aria-live="polite">
        {count(page + 1)} of {count(pages)}
      </span>
      {turnTo(page + 1, "Next")}
    </nav>
  );
}
