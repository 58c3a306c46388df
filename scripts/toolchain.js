// The C++ toolchain, from conda-forge into a cache outside the checkout. Versions are pinned, because the
// committed engine, the format and the lint all depend on them.
import { spawnSync } from "node:child_process";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, join } from "node:path";
import { fail, root, run } from "./run.js";

export const cache =
  process.env.EXITCAST_CACHE ?? join(process.env.XDG_CACHE_HOME ?? join(homedir(), ".cache"), "exitcast");

/**
 * Creates an environment unless it is there with these packages, and returns its folder.
 * @param {string} name @param {string[]} packages
 */
export function condaEnvironment(name, packages) {
  const prefix = join(cache, name);
  const stamp = join(prefix, "exitcast-packages.txt");
  if (existsSync(stamp) && readFileSync(stamp, "utf8") === packages.join(" ")) return prefix;
  if (spawnSync("micromamba", ["--version"]).status !== 0) {
    fail(
      `Installing ${name} needs micromamba on PATH. See https://mamba.readthedocs.io for how to install it.`,
    );
  }
  const verb = existsSync(join(prefix, "conda-meta")) ? "install" : "create";
  run("micromamba", [
    verb,
    "--yes",
    "--quiet",
    "--prefix",
    prefix,
    "--override-channels",
    "-c",
    "conda-forge",
    ...packages,
  ]);
  writeFileSync(stamp, packages.join(" "));
  return prefix;
}

export function toolchain() {
  const prefix = condaEnvironment("toolchain", [
    // Brings clang too, and with it the runtimes of the sanitizers.
    "emscripten=4.0.9",
    "eigen=5.0.1",
    "nodejs=22",
    "python=3.12",
    "cmake",
    "ninja",
    "ccache",
    "gtest",
    "clang-tools=21",
    "clang-format=21",
  ]);
  // The binaryen that comes with that Emscripten fails at -O2 and above.
  const binaryen = condaEnvironment("binaryen", ["binaryen=121"]);
  const env = {
    ...process.env,
    PATH: join(prefix, "bin") + delimiter + process.env.PATH,
    EM_BINARYEN_ROOT: binaryen,
    // Compiled objects are shared between checkouts, so a fresh clone builds quickly.
    CCACHE_DIR: join(cache, "objects"),
    CCACHE_BASEDIR: root,
  };
  return { prefix, env };
}

/** Configures and builds, and returns the build folder. @param {"native" | "optimised" | "wasm"} target */
export function buildCpp(target) {
  const { prefix, env } = toolchain();
  const folder = join(root, "build", target);
  if (!existsSync(join(folder, "build.ninja"))) {
    const configure = [
      "-S",
      root,
      "-B",
      folder,
      "-G",
      "Ninja",
      `-DCMAKE_PREFIX_PATH=${prefix}`,
      "-DCMAKE_CXX_COMPILER_LAUNCHER=ccache",
      "--log-level=WARNING",
    ];
    if (target === "wasm") run("emcmake", ["cmake", ...configure, "-DCMAKE_BUILD_TYPE=None"], { env });
    else
      run("cmake", [...configure, "-DCMAKE_CXX_COMPILER=clang++", `-DOPTIMISED=${target === "optimised"}`], {
        env,
      });
  }
  run("cmake", ["--build", folder], { env });
  return folder;
}
