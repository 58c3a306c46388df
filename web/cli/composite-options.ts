import { type Command, InvalidArgumentError } from "commander";
import { DOMAINS } from "../cohort/cohort.ts";
import { type Composite, EVEN_COMPOSITE } from "../standards/what-if.ts";

export interface CompositeFlags {
  weights?: Composite["weights"];
  compositeCut?: number;
  minimumLevel?: number;
}

function number(text: string): number {
  if (text.trim() === "" || !Number.isFinite(Number(text))) throw new InvalidArgumentError("Give a number.");
  return Number(text);
}

// By name, because tests and files list the domains in different orders.
function weights(text: string): Composite["weights"] {
  const given = new Map(
    text.split(",").map((part) => [part.split("=")[0].trim().toLowerCase(), part.split("=")[1] ?? ""]),
  );
  if (text.split(",").length !== DOMAINS.length || !DOMAINS.every((domain) => given.has(domain))) {
    throw new InvalidArgumentError("Write listening=15,speaking=15,reading=35,writing=35.");
  }
  return Object.fromEntries(
    DOMAINS.map((domain) => [domain, number(given.get(domain) ?? "")]),
  ) as Composite["weights"];
}

export function addCompositeOptions(command: Command): Command {
  return command
    .option(
      "--weights <weights>",
      "a composite's weights, as listening=15,speaking=15,reading=35,writing=35",
      weights,
    )
    .option(
      "--composite-cut <points>",
      "the composite that exits, in points from level 4 (default: 0)",
      number,
    )
    .option(
      "--minimum-level <level>",
      "the level that a composite asks of every domain (default: 1)",
      number,
    );
}

/** Undefined when none of the options is given. */
export function compositeOf({
  weights: given,
  compositeCut,
  minimumLevel,
}: CompositeFlags): Composite | undefined {
  if (given === undefined && compositeCut === undefined && minimumLevel === undefined) return undefined;
  return {
    weights: given ?? EVEN_COMPOSITE.weights,
    cut: compositeCut ?? EVEN_COMPOSITE.cut,
    minimumLevel: minimumLevel ?? EVEN_COMPOSITE.minimumLevel,
  };
}
