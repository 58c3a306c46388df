// HTML in which whatever is put into a template is text, unless it came from another template.

export interface Markup {
  markup: string;
}

export type Content = Markup | string | number | null | false | Content[];

function write(content: Content): string {
  if (Array.isArray(content)) return content.map(write).join("");
  if (content === null || content === false) return "";
  if (typeof content === "object") return content.markup;
  return String(content).replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

export function markup(parts: TemplateStringsArray, ...contents: Content[]): Markup {
  return { markup: parts.reduce((whole, part, at) => whole + write(contents[at - 1]) + part) };
}
