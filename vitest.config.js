import { defineConfig } from "vitest/config";

const project = (name) => ({
  test: { name, include: [`tests/${name}/**/*.test.ts`], testTimeout: 180_000, hookTimeout: 180_000 },
});

export default defineConfig({ test: { projects: ["web", "scripts", "browser", "golden"].map(project) } });
