// The C++ toolchain, from conda-forge into a cache outside the checkout. Versions are pinned, because the
// committed engine, the format and the lint all depend on them.
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, join } from "node:path";
import { onPath } from "./programs.js";
import { fail, root, run } from "./run.js";

export const cache =
  process.env.EXITCAST_CACHE ?? join(process.env.XDG_CACHE_HOME ?? join(homedir(), ".cache"), "exitcast");

export const EMSCRIPTEN_VERSION = "4.0.9";
export const EIGEN_VERSION = "5.0.1";

/** What `npm test` installs. */
export const ENVIRONMENTS = {
  toolchain: [
    // Brings clang too, and with it the runtimes of the sanitizers.
    `emscripten=${EMSCRIPTEN_VERSION}`,
    `eigen=${EIGEN_VERSION}`,
    "nodejs=22",
    "python=3.12",
    "cmake",
    "ninja",
    "ccache",
    "gtest",
    "clang-format=21",
  ],
  // The binaryen that comes with that Emscripten fails at -O2 and above.
  binaryen: ["binaryen=121"],
  // From version 22 clang-tidy no longer searches system headers, where it spent most of its time in Eigen.
  // It needs its own compiler's built-in headers.
  lint: ["clang-tools=22", "clang-22", "actionlint=1.7"],
  geckodriver: ["geckodriver"],
  // Tries to work out small groups from the shared tables.
  solver: ["highs=1.15"],
};

const stampOf = (/** @type {string} */ name) => join(cache, name, "exitcast-packages.txt");

/** @param {string} name @param {string[]} packages */
export function isInstalled(name, packages = ENVIRONMENTS[name]) {
  return existsSync(stampOf(name)) && readFileSync(stampOf(name), "utf8") === packages.join(" ");
}

/**
 * Creates an environment unless it is there with these packages, and returns its folder.
 * @param {string} name @param {string[]} packages
 */
export function condaEnvironment(name, packages = ENVIRONMENTS[name]) {
  const prefix = join(cache, name);
  if (isInstalled(name, packages)) return prefix;
  if (!onPath("micromamba")) {
    fail(
      `Installing ${name} needs micromamba on PATH. See https://mamba.readthedocs.io for how to install it.`,
    );
  }
  console.log(`Installing ${packages.join(", ")} from conda-forge into ${prefix}. This happens once.`);
  const verb = existsSync(join(prefix, "conda-meta")) ? "install" : "create";
  // Its progress bars suit a terminal, and not a log.
  const quiet = process.stdout.isTTY ? [] : ["--quiet"];
  const channel = ["--override-channels", "-c", "conda-forge"];
  run("micromamba", [verb, "--yes", ...quiet, "--prefix", prefix, ...channel, ...packages]);
  writeFileSync(stampOf(name), packages.join(" "));
  return prefix;
}

export function toolchain() {
  const prefix = condaEnvironment("toolchain");
  const env = {
    ...process.env,
    PATH: join(prefix, "bin") + delimiter + process.env.PATH,
    EM_BINARYEN_ROOT: condaEnvironment("binaryen"),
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
