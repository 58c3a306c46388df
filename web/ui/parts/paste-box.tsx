import type { VNode } from "preact";
import { useId, useState } from "preact/hooks";
import { Disclosure } from "./disclosure.tsx";

export function PasteBox({ onText }: { onText(text: string): void }): VNode {
  const id = useId();
  const [text, setText] = useState("");
  const submit = (): void => {
    onText(text);
    setText("");
  };
  return (
    <Disclosure label="Paste cells from a spreadsheet">
      <div class="field">
        <label for={id}>Cells, with their header row</label>
        {/* Some browsers send text away to check its spelling. */}
        <textarea
          id={id}
          rows={5}
          wrap="off"
          autocomplete="off"
          spellcheck={false}
          value={text}
          onInput={({ currentTarget }) => setText(currentTarget.value)}
        />
      </div>
      <div class="actions">
        <button type="button" disabled={text.trim() === ""} onClick={submit}>
          Read these cells
        </button>
      </div>
    </Disclosure>
  );
}
