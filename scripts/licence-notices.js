// Puts the licences of everything that a build bundles into the built file, since that file travels alone.
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { root } from "./run.js";

const PACKAGE_FOLDER = /^[^\0]*\/node_modules\/(@[^/]+\/)?[^/]+/;
const LICENCE_FILE = /^(licen[cs]e|copying|notice)/i;

/** @param {string} title @param {string} text */
export function notice(title, text) {
  return `======== ${title}\n\n${text.trim()}\n\n`;
}

const manifestOf = (/** @type {string} */ folder) =>
  JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));

/** A package may hold its own copy of a dependency, which the bundler does not see. @param {string} folder */
function withDependencies(folder) {
  const names = Object.keys(manifestOf(folder).dependencies ?? {});
  const find = (name) => [folder, root].map((base) => join(base, "node_modules", name)).find(existsSync);
  return [join(folder), ...names.map(find)];
}

/** @param {string} folder */
function packageNotice(folder) {
  const { name, version } = manifestOf(folder);
  const files = readdirSync(folder).filter((file) => LICENCE_FILE.test(file));
  if (files.length === 0) throw new Error(`${name} is bundled, and has no license file to pass on.`);
  return notice(
    `${name} ${version}`,
    files.map((file) => readFileSync(join(folder, file), "utf8")).join("\n"),
  );
}

/** Two Vite plugins. `collect` goes into the build and into its workers' builds, and `append` into the build. */
export function licenceNotices() {
  const folders = new Set();
  const notices = () =>
    [
      "Licenses of Exitcast and of the software that this file is built from\n\n",
      notice("Exitcast", readFileSync(join(root, "LICENSE"), "utf8")),
      ...new Set([...folders].flatMap(withDependencies).map(packageNotice).sort()),
      readFileSync(join(root, "web/engine/generated/notices.txt"), "utf8"),
    ].join("");

  const collect = {
    name: "exitcast:collect-licences",
    renderChunk(_code, { moduleIds }) {
      for (const id of moduleIds) {
        const folder = PACKAGE_FOLDER.exec(id.replaceAll("\\", "/"))?.[0];
        if (folder) folders.add(folder);
      }
    },
  };
  const append = {
    name: "exitcast:append-licences",
    enforce: "post",
    generateBundle(_options, bundle) {
      const page = bundle["index.html"];
      if (page) {
        // Inside the document, so that the copy that the page saves of itself has them too.
        const end = page.source.lastIndexOf("</body>");
        const comment = `<!--\n${notices().replace(/-->/g, "-- >")}-->\n`;
        page.source = page.source.slice(0, end) + comment + page.source.slice(end);
        return;
      }
      for (const file of Object.values(bundle)) {
        if (file.type === "chunk") file.code += `\n/*!\n${notices().replaceAll("*/", "* /")}*/\n`;
      }
    },
  };
  return { collect, append };
}
