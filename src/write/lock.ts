import { readdirSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { errorCode, UsageError } from '../support/errors.js';
import { sleep } from '../support/sleep.js';
import { createStateFolder } from './state.js';

const PATIENCE_MS = 60_000;
/** A shorter wait is not worth a message. */
const QUIET_MS = 500;
/** No write takes this long, so an older claim is from a dead process whose id was given out again. */
const ABANDONED_MS = 300_000;

function isHeld(claim: string, pid: number): boolean {
  try {
    process.kill(pid, 0);
  } catch (error) {
    if (errorCode(error) !== 'EPERM') return false;
  }
  return Date.now() - (statSync(claim, { throwIfNoEntry: false })?.mtimeMs ?? 0) < ABANDONED_MS;
}

/**
 * Runs `work` while no other cc-migrate of this user writes. Each process posts a claim and then looks for
 * others, so a claim left by a killed one can be cleared without a race.
 */
export function exclusively<T>(work: () => T, onWait?: (process: number) => void): T {
  const folder = createStateFolder('locks');
  const own = join(folder, String(process.pid));
  const deadline = Date.now() + PATIENCE_MS;
  let hasTold = false;
  for (;;) {
    writeFileSync(own, '');
    const others = readdirSync(folder).filter((name) => /^[1-9]\d*$/.test(name) && Number(name) !== process.pid);
    const rivals = others.filter((name) => isHeld(join(folder, name), Number(name)));
    try {
      if (rivals.length === 0) {
        for (const name of others) rmSync(join(folder, name), { force: true });
        return work();
      }
    } finally {
      rmSync(own, { force: true });
    }
    if (Date.now() > deadline)
      throw new UsageError(`Another cc-migrate (process ${rivals[0]}) is still writing. Nothing was written.`);
    if (!hasTold && Date.now() > deadline - PATIENCE_MS + QUIET_MS) {
      hasTold = true;
      onWait?.(Number(rivals[0]));
    }
    sleep(20 + Math.random() * 80);
  }
}
