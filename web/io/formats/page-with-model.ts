export const MODEL_ELEMENT = "saved-model";

/** The page with a model inside, as data that the browser never runs. Its code is unchanged, so its policy still holds. */
export function pageWithModel(html: string, modelJson: string): string {
  const end = html.lastIndexOf("</body>");
  // A school's name could otherwise close the element.
  const data = modelJson.trim().replaceAll("<", "\\u003c");
  return `${html.slice(0, end)}<script type="application/json" id="${MODEL_ELEMENT}">${data}</script>\n${html.slice(end)}`;
}
