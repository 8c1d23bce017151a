import { execFile } from 'node:child_process';
import { promisify } from 'node:util';

const execFileAsync = promisify(execFile);

/** Resolves to standard output. Rejects on a failure or a timeout. */
export async function exec(program, args, options) {
  const limits = { timeout: 300_000, killSignal: 'SIGKILL', maxBuffer: 2 ** 26 };
  try {
    return (await execFileAsync(program, args, { ...limits, ...options })).stdout;
  } catch (error) {
    throw new Error(`${error.message}${error.stdout ?? ''}`, { cause: error });
  }
}
