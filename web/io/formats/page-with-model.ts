export const MODEL_ELEMENT = "saved-model";
export const SETTINGS_ELEMENT = "saved-settings";

function dataElement(id: string, json: string): string {
  // A school's name could otherwise close the element.
  return `<script type="application/json" id="${id}">${json.trim().replaceAll("<", "\\u003c")}</script>\n`;
}

/** The page with a model inside, as data that the browser never runs. Its code is unchanged, so its policy still holds. */
export function pageWithModel(html: string, modelJson: string, settingsJson?: string): string {
  const end = html.lastIndexOf("</body>");
  const settings = settingsJson ? dataElement(SETTINGS_ELEMENT, settingsJson) : "";
  return html.slice(0, end) + dataElement(MODEL_ELEMENT, modelJson) + settings + html.slice(end);
}
