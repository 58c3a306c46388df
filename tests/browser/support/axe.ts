// As text, so that either browser's driver can run it.
import axe from "axe-core";

const STANDARDS = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"];

export const AXE_SOURCE = axe.source;

export const AXE_VIOLATIONS = `axe
  .run({ runOnly: ${JSON.stringify(STANDARDS)}, resultTypes: ["violations"] })
  .then(({ violations }) => violations.map(({ id, nodes }) => id + ": " + nodes[0].html))`;
