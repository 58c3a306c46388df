// What the page can ask of one worker.
export * from "./calls/analysis.ts";
export * from "./calls/evidence.ts";
export * from "./calls/families.ts";
export * from "./calls/files.ts";
export * from "./calls/models.ts";
export * from "./calls/planning.ts";
export * from "./calls/rehearsal.ts";
export * from "./calls/saving.ts";
export * from "./calls/scoring.ts";
