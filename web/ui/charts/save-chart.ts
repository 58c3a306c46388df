// A chart as a file that stands alone: its styles written out, and its key drawn under it.
import { asFileName, saveFile } from "../save-file.ts";

const SVG = "http://www.w3.org/2000/svg";
const STYLES =
  "fill fill-opacity stroke stroke-width stroke-dasharray stroke-linecap stroke-linejoin paint-order font-family font-size font-weight".split(
    " ",
  );
const LINE_HEIGHT = 22;
const MARGIN = 8;
const CHARACTER_WIDTH = 7;
const PNG_SCALE = 2;

/** What the page says of all that it shows, which a chart must still say once it stands alone. */
function pageWarnings(): { isSimulated: boolean; whatIf: string | undefined } {
  return {
    isSimulated: document.querySelector("[data-simulated]") !== null,
    whatIf: document.querySelector<HTMLElement>("[data-what-if]")?.dataset.whatIf,
  };
}

function wrapped(text: string, width: number): string[] {
  const most = Math.floor(width / CHARACTER_WIDTH);
  return text.match(new RegExp(`\\S.{0,${most}}(?=\\s|$)`, "g")) ?? [];
}

function styledCopy(original: SVGSVGElement): SVGSVGElement {
  const copy = original.cloneNode(true) as SVGSVGElement;
  const copies = copy.querySelectorAll("*");
  original.querySelectorAll("*").forEach((element, index) => {
    const style = getComputedStyle(element);
    for (const name of STYLES) copies[index].setAttribute(name, style.getPropertyValue(name));
  });
  return copy;
}

function element(name: string, attributes: Record<string, string | number>, text = ""): SVGElement {
  const made = document.createElementNS(SVG, name);
  for (const [key, value] of Object.entries(attributes)) made.setAttribute(key, String(value));
  made.textContent = text;
  return made;
}

function standAlone(chart: SVGSVGElement): { text: string; width: number; height: number } {
  const keys = [...(chart.closest("figure")?.querySelectorAll<HTMLElement>(".key li") ?? [])];
  const lines = keys.map((entry) => ({ text: entry.textContent ?? "", swatch: entry.querySelector("svg") }));
  const { isSimulated, whatIf } = pageWarnings();
  const warnings = [
    ...(isSimulated ? ["These students are simulated."] : []),
    ...(whatIf
      ? wrapped(
          `What if: in coming springs, exit goes by ${whatIf}. This is not the real rule.`,
          chart.width.baseVal.value,
        )
      : []),
  ];
  lines.push(...warnings.map((text) => ({ text, swatch: null })));
  const [width, top] = [chart.width.baseVal.value + 2 * MARGIN, chart.height.baseVal.value + MARGIN];
  const drawing = element("g", { transform: `translate(${MARGIN} ${MARGIN})` });
  drawing.append(styledCopy(chart));
  const height = top + LINE_HEIGHT * (lines.length + 0.5);
  const file = element("svg", {
    width,
    height,
    viewBox: `0 0 ${width} ${height}`,
    "font-family": "sans-serif",
    "font-size": 13,
  });
  file.append(
    element("title", {}, chart.ariaLabel ?? ""),
    element("rect", { width, height, fill: "white" }),
    drawing,
  );
  lines.forEach(({ text, swatch }, index) => {
    const line = element("g", { transform: `translate(${MARGIN} ${top + LINE_HEIGHT * (index + 0.4)})` });
    line.append(
      ...(swatch ? [styledCopy(swatch)] : []),
      element("text", { x: swatch ? 34 : 0, y: 12 }, text),
    );
    file.append(line);
  });
  return { text: new XMLSerializer().serializeToString(file), width, height };
}

export async function saveChart(chart: SVGSVGElement, title: string, format: "svg" | "png"): Promise<void> {
  const { text, width, height } = standAlone(chart);
  const { isSimulated, whatIf } = pageWarnings();
  const name = `exitcast-${isSimulated ? "simulated-" : ""}${whatIf ? "what-if-" : ""}${asFileName(title)}.${format}`;
  if (format === "svg") return saveFile(name, text, "image/svg+xml");
  // The page's policy allows an image from a data URL, and from nowhere else.
  const image = Object.assign(new Image(), { src: `data:image/svg+xml,${encodeURIComponent(text)}` });
  await image.decode();
  const canvas = new OffscreenCanvas(PNG_SCALE * width, PNG_SCALE * height);
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  saveFile(name, await canvas.convertToBlob(), "image/png");
}
