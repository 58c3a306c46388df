import type { ComponentChildren, VNode } from "preact";
import { useState } from "preact/hooks";
import { droppedFiles, type PickedFile } from "../picked-files.ts";

interface DropAreaProps {
  look: string;
  onFiles(files: PickedFile[]): void;
  /** Include a `FileButton`, for those who cannot drag. */
  children: ComponentChildren;
}

export function DropArea({ look, onFiles, children }: DropAreaProps): VNode {
  const [hovering, setHovering] = useState(false);
  const drop = ({ dataTransfer }: DragEvent): void => {
    setHovering(false);
    if (dataTransfer?.files.length) droppedFiles(dataTransfer).then(onFiles);
  };
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: the button inside does the same by keyboard
    <div
      class={hovering ? `${look} hovering` : look}
      onDragOver={() => setHovering(true)}
      onDragLeave={() => setHovering(false)}
      onDrop={drop}
    >
      {children}
    </div>
  );
}
