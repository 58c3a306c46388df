import type { VNode } from "preact";
import { useRef } from "preact/hooks";

interface FileButtonProps {
  label: string;
  primary?: boolean;
  onFiles(files: File[]): void;
}

export function FileButton({ label, primary, onFiles }: FileButtonProps): VNode {
  const input = useRef<HTMLInputElement>(null);
  const take = ({ currentTarget }: { currentTarget: HTMLInputElement }): void => {
    const files = [...(currentTarget.files ?? [])];
    // Otherwise choosing the same file again, after fixing it, would do nothing.
    currentTarget.value = "";
    if (files.length > 0) onFiles(files);
  };
  return (
    <>
      <button type="button" class={primary ? "primary" : undefined} onClick={() => input.current?.click()}>
        {label}
      </button>
      <input ref={input} type="file" accept=".csv,.tsv,.txt" multiple hidden onChange={take} />
    </>
  );
}
