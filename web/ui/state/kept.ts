import { type Signal, signal } from "@preact/signals";

const byOwner = new WeakMap<object, Map<string, Signal<unknown>>>();

/** As `useState`, but the value outlasts the view. It goes with its `owner`, such as a set of results. */
export function kept<Value>(owner: object, name: string, initial: Value): [Value, (value: Value) => void] {
  const values = byOwner.get(owner) ?? new Map<string, Signal<unknown>>();
  const state = values.get(name) ?? signal<unknown>(initial);
  byOwner.set(owner, values.set(name, state));
  const set = (value: Value): void => {
    state.value = value;
  };
  return [state.value as Value, set];
}
