import type { VNode } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { droppedFiles, type PickedFile } from "../picked-files.ts";

const holdsFiles = (event: DragEvent): boolean => event.dataTransfer?.types.includes("Files") ?? false;

/** Takes files that are dropped anywhere, unless the view has a `FileButton` that `takesDrops`. */
export function PageDrop({ onFiles }: { onFiles(files: PickedFile[]): void }): VNode | null {
  // A drag leaves each element only after it has entered the next.
  const [entered, setEntered] = useState(0);
  useLayoutEffect(() => {
    const listening = new AbortController();
    const on = (type: "dragenter" | "dragleave" | "dragover" | "drop", act: (event: DragEvent) => unknown) =>
      addEventListener(type, act, { signal: listening.signal });
    on("dragenter", (event) => holdsFiles(event) && setEntered((count) => count + 1));
    on("dragleave", () => setEntered((count) => Math.max(count - 1, 0)));
    // A dropped file or link would otherwise replace the page, and the results with it.
    on("dragover", (event) => event.preventDefault());
    on("drop", (event) => {
      event.preventDefault();
      setEntered(0);
      if (!event.dataTransfer?.files.length) return;
      const taker = document.querySelector<HTMLInputElement>("input[data-takes-drops=true]");
      if (!taker) return droppedFiles(event.dataTransfer).then(onFiles);
      taker.files = event.dataTransfer.files;
      taker.dispatchEvent(new Event("change"));
    });
    return () => listening.abort();
  }, [onFiles]);
  return entered > 0 ? (
    <div class="page-drop">
      <p class="value">Drop anywhere to add your files</p>
    </div>
  ) : null;
}
