import type { ChildProcess } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { causeOf } from '../../support/errors.js';
import { childProcesses, outputOf } from '../../workspace/programs.js';
import { follow, type Transcript } from './stream.js';

interface CallOptions {
  readonly program: string;
  readonly args: readonly string[];
  readonly prompt: string;
  readonly seconds: number;
  readonly signal: AbortSignal;
  readonly onStep: (steps: number) => void;
}

const IS_WINDOWS = process.platform === 'win32';
/** On SIGINT, Claude Code still reports what the call cost. */
const GRACE_MS = 2000;

/** A call leads its own process group, so that its helpers end with it. */
function signalAll({ pid }: ChildProcess, signal: NodeJS.Signals): void {
  try {
    if (IS_WINDOWS) outputOf('taskkill', ['/pid', String(pid), '/t', '/f']);
    else if (pid) process.kill(-pid, signal);
  } catch {
    // It has ended already.
  }
}

/** Runs `claude` once, in an empty folder, which has no project to load. */
export async function callClaude({ program, args, prompt, seconds, signal, onStep }: CallOptions): Promise<Transcript> {
  const cwd = mkdtempSync(join(tmpdir(), 'cc-migrate-'));
  const child = childProcesses().spawn(program, args, { cwd, detached: !IS_WINDOWS });
  const transcript: Transcript = { steps: 0, unanswered: new Map(), stderr: '' };
  const timers = [setTimeout(() => stop(`it took over ${seconds} seconds. Raise --timeout`), seconds * 1000)];
  const interrupt = (): void => stop('it was stopped');

  function stop(fault: string): void {
    transcript.fault ??= fault;
    signalAll(child, 'SIGINT');
    timers.push(setTimeout(() => signalAll(child, 'SIGKILL'), GRACE_MS));
  }

  signal.addEventListener('abort', interrupt);
  const lines = process.getBuiltinModule('node:readline').createInterface({ input: child.stdout });
  lines.on('line', (line) => {
    const fault = follow(transcript, line);
    if (fault) stop(fault);
    onStep(transcript.steps);
  });
  child.stderr.setEncoding('utf8').on('data', (text) => {
    transcript.stderr = (transcript.stderr + text).slice(-2000);
  });
  child.on('error', (error) => stop(`cannot start ${program}: ${causeOf(error)}`));
  // A helper that outlives it would hold its output open. On Windows its id may be another's by now.
  child.on('exit', () => IS_WINDOWS || signalAll(child, 'SIGKILL'));
  // If it ends before reading all, its output says why.
  child.stdin.on('error', () => {}).end(prompt);
  await new Promise((resolve) => child.on('close', resolve));
  signal.removeEventListener('abort', interrupt);
  timers.forEach(clearTimeout);
  rmSync(cwd, { recursive: true, force: true, maxRetries: 3 });
  return transcript;
}
