import type { VNode } from "preact";
import { useRef } from "preact/hooks";
import { READABLE_ENDINGS } from "../../io/formats/packed/file-names.ts";
import { type PickedFile, pickedFrom } from "../picked-files.ts";

interface FileButtonProps {
  label: string;
  primary?: boolean;
  /** Chooses a folder, with everything in it. */
  folder?: boolean;
  /** Besides those of tables. */
  endings?: string[];
  /** Files that are dropped on the page come here, if no earlier button takes them. */
  takesDrops?: boolean;
  onFiles(files: PickedFile[]): void;
}

export function FileButton({
  label,
  primary,
  folder,
  endings = [],
  takesDrops,
  onFiles,
}: FileButtonProps): VNode {
  const input = useRef<HTMLInputElement>(null);
  const take = ({ currentTarget }: { currentTarget: HTMLInputElement }): void => {
    const files = pickedFrom(currentTarget.files ?? []);
    // Otherwise choosing the same file again, after fixing it, would do nothing.
    currentTarget.value = "";
    if (files.length > 0) onFiles(files);
  };
  return (
    <>
      <button type="button" class={primary ? "primary" : undefined} onClick={() => input.current?.click()}>
        {label}
      </button>
      <input
        ref={input}
        type="file"
        {...(folder ? { webkitdirectory: true } : { accept: [...READABLE_ENDINGS, ...endings].join() })}
        multiple
        hidden
        data-takes-drops={takesDrops}
        onChange={take}
      />
    </>
  );
}
