// The teachers' copy: the page, with a saved model inside as data that the browser never runs.

const opening = (id: string): string => `<script type="application/json" id="${id}">`;

export const MODEL_ELEMENT = "saved-model";

/** The page's code is unchanged, so its policy still holds. */
export function pageWithModel(html: string, modelJson: string): string {
  const end = html.lastIndexOf("</body>");
  // A school's name could otherwise close the element.
  const element = `${opening(MODEL_ELEMENT)}${modelJson.trim().replaceAll("<", "\\u003c")}</script>\n`;
  return html.slice(0, end) + element + html.slice(end);
}

function dataIn(html: string, id: string): string | undefined {
  const at = html.lastIndexOf(opening(id));
  return at < 0 ? undefined : html.slice(at + opening(id).length, html.indexOf("<", at + 1));
}

/** The model in a saved page. Those of version 0.2.0 have their settings beside it, and not in it. */
export function parseModelInPage(html: string): unknown {
  const [model, beside] = [MODEL_ELEMENT, "saved-settings"].map((id) => JSON.parse(dataIn(html, id) ?? "{}"));
  return { settings: beside.settings, ...model };
}
