import { execFile } from 'node:child_process';
import { promisify } from 'node:util';

const execFileAsync = promisify(execFile);

/** Resolves to standard output. Rejects on a timeout, or on an exit code that is not among `exitCodes`. */
export async function exec(program, args, { exitCodes = [0], ...options } = {}) {
  const limits = { timeout: 300_000, killSignal: 'SIGKILL', maxBuffer: 2 ** 26 };
  try {
    return (await execFileAsync(program, args, { ...limits, ...options })).stdout;
  } catch (error) {
    if (exitCodes.includes(error.code)) return error.stdout;
    throw new Error(`${error.message}${error.stdout ?? ''}`, { cause: error });
  }
}
