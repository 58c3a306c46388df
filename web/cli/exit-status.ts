export const ExitStatus = { done: 0, badInput: 2, noFit: 3, outOfMemory: 4 } as const;
