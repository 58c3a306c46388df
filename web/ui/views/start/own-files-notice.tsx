import type { VNode } from "preact";
import { isSetAside, ownInputs } from "../../state/draft.ts";
import { proceedWith, startOver } from "../../state/results.ts";
import { goTo } from "../../state/route.ts";
import { loadedModel } from "../../state/saved-model.ts";
import { fileNames } from "../../wording/files.ts";

/** Says what new files will join, and leads back to files that an example took the place of. */
export function OwnFilesNotice(): VNode | null {
  const inputs = ownInputs();
  if (inputs.files.length === 0) return null;
  return (
    <div class="notice spread">
      <p>
        <strong>You have added {fileNames(inputs.files)}.</strong> Any more that you add are read together
        with {inputs.files.length === 1 ? "it" : "them"}.
      </p>
      <div class="actions">
        <button
          type="button"
          class="link"
          onClick={() =>
            isSetAside()
              ? proceedWith({ ...inputs, using: loadedModel.value?.file })
              : goTo({ view: "check" })
          }
        >
          Go back to your files
        </button>
        <button
          type="button"
          class="link"
          onClick={() =>
            confirm("Start over? Your files, choices and results are cleared from this page.") && startOver()
          }
        >
          Start over
        </button>
      </div>
    </div>
  );
}
