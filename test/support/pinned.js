import { existsSync, rmSync } from 'node:fs';
import { expect } from 'vitest';
import { readFiles, writeFiles } from './files.js';

/** Only `npm run pin` writes what the tests compare with. */
export const isPinning = process.env.npm_lifecycle_event === 'pin';

/** Expects a folder to hold just these files. */
export function expectPinned(folder, files) {
  if (isPinning) {
    rmSync(folder, { recursive: true, force: true });
    writeFiles(folder, files);
  }
  expect(files).toEqual(existsSync(folder) ? readFiles(folder) : {});
}
