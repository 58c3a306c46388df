// Installs what the tests need. Before it installs anything, it names everything that it cannot.
import { existsSync } from "node:fs";
import { locateProgram, onPath, PROGRAMS } from "./programs.js";
import { fail, installPackages, run } from "./run.js";
import { condaEnvironment, ENVIRONMENTS, isInstalled } from "./toolchain.js";

const programs = Object.keys(PROGRAMS).filter((variable) => !locateProgram(variable));
const debian = programs.flatMap((variable) => PROGRAMS[variable].debian);
const environments = Object.keys(ENVIRONMENTS).filter((name) => !isInstalled(name));

function obstacles() {
  const found = [];
  if (process.platform !== "linux" || process.arch !== "x64")
    found.push(`x86-64 Linux, for the C++ toolchain. This is ${process.arch} ${process.platform}.`);
  if (environments.length > 0 && !onPath("micromamba"))
    found.push(`micromamba on PATH, to install ${environments.join(", ")}. See https://mamba.readthedocs.io`);

  const whyNot = !onPath("apt-get") ? "there is no apt-get" : process.getuid?.() !== 0 && "this is not root";
  if (programs.length > 0 && whyNot) {
    const names = programs.map((variable) => PROGRAMS[variable].names[0]).join(", ");
    found.push(
      `${names}, since ${whyNot}. On Debian: sudo apt-get install ${debian.join(" ")}\n` +
        `  Elsewhere, put each on PATH or set ${programs.join(", ")} to the executable.`,
    );
  }
  for (const variable of Object.keys(PROGRAMS)) {
    const path = process.env[variable];
    if (path && !existsSync(path)) found.push(`The program that ${variable} names: there is no ${path}.`);
  }
  return found;
}

const missing = obstacles();
if (missing.length > 0) fail(`The tests need what could not be installed here:\n- ${missing.join("\n- ")}`);

// First, since it refuses a version of Node that the tools do not run on.
installPackages();
if (debian.length > 0) {
  console.log(`Installing ${debian.join(", ")} with apt-get.`);
  const env = { ...process.env, DEBIAN_FRONTEND: "noninteractive" };
  run("apt-get", ["update"], { env });
  run("apt-get", ["install", "--yes", "--no-install-recommends", ...debian], { env });
}
for (const name of environments) condaEnvironment(name);
