import { setTimeout as sleep } from 'node:timers/promises';

/** Whether `condition` came true in time. */
export async function waitFor(condition, limitMs) {
  const deadline = Date.now() + limitMs;
  while (!condition()) {
    if (Date.now() > deadline) return false;
    await sleep(100);
  }
  return true;
}
