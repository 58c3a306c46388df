// The library comes without types. These are of the part that is used.
declare module "saxen" {
  export class Parser {
    on(
      event: "openTag",
      listener: (tag: string, attributes: () => Record<string, string | undefined>) => void,
    ): this;
    on(event: "closeTag" | "cdata", listener: (text: string) => void): this;
    on(event: "text", listener: (text: string, decodeEntities: (text: string) => string) => void): this;
    parse(xml: string): void;
  }
}
