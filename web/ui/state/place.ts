// Where the user is within a view, so that coming back finds it as they left it.

export interface Place {
  scrollY: number;
  /** Among the view's buttons. Negative if none had the focus. */
  focused: number;
  /** The labels of the disclosures that were open. */
  opened: (string | null)[];
}

const buttons = (): HTMLElement[] => [...document.querySelectorAll<HTMLElement>("main button")];
const labelOf = (details: Element): string | null => details.firstElementChild?.textContent ?? null;

export function placeNow(): Place {
  return {
    scrollY,
    focused: buttons().indexOf(document.activeElement as HTMLElement),
    opened: [...document.querySelectorAll("main details[open]")].map(labelOf),
  };
}

export function returnTo({ scrollY: top, focused, opened }: Place): void {
  for (const details of document.querySelectorAll("details"))
    if (opened.includes(labelOf(details))) details.open = true;
  buttons()[focused]?.focus({ preventScroll: true });
  scrollTo(0, top);
  // Charts are drawn once their width is known, which makes the view longer.
  requestAnimationFrame(() => scrollTo(0, top));
}
