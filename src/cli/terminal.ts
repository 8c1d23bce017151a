export const isInteractive = (): boolean => Boolean(process.stdout.isTTY && process.stdin.isTTY);

/** The input ended before an answer came. Nothing may be written after it. */
export class NoAnswer extends Error {}

export interface Questions {
  /** Asks until the answer is one of `choices` or starts one of them; an empty answer is `fallback`, if there is one. */
  choose<Choice extends string>(question: string, choices: readonly Choice[], fallback?: Choice): Promise<Choice>;
  confirm(question: string, fallback?: boolean): Promise<boolean>;
}

/** Holds the input open for a series of questions. The terminal edits the line, and Ctrl-C ends the process as usual. */
export async function withQuestions<T>(ask: (questions: Questions) => Promise<T>): Promise<T> {
  const { createInterface } = await import('node:readline');
  const input = createInterface({ input: process.stdin, terminal: false });
  const lines = input[Symbol.asyncIterator]();
  const choose: Questions['choose'] = async (question, choices, fallback) => {
    for (;;) {
      process.stderr.write(`${question} `);
      const { value, done } = await lines.next();
      if (done) throw new NoAnswer();
      // A Japanese input method gives full-width letters.
      const answer = String(value).normalize('NFKC').trim().toLowerCase();
      const choice = answer ? choices.find((candidate) => candidate.startsWith(answer)) : fallback;
      if (choice !== undefined) return choice;
      process.stderr.write(`Answer with one of: ${choices.join(', ')}.\n`);
    }
  };
  const confirm: Questions['confirm'] = async (question, fallback = false) =>
    (await choose(`${question} [${fallback ? 'Y/n' : 'y/N'}]`, ['yes', 'no'], fallback ? 'yes' : 'no')) === 'yes';
  try {
    return await ask({ choose, confirm });
  } finally {
    input.close();
  }
}

const QUIET_MS = 700;
const REDRAW_MS = 100;

/** Shows a running count on stderr once work has taken a while, and only in a terminal. */
export function startProgress(): { update(files: number): void; clear(): void } {
  let nextAt = Date.now() + QUIET_MS;
  let isShown = false;
  return {
    update(files) {
      if (files % 64 !== 0 || Date.now() < nextAt || !process.stderr.isTTY) return;
      nextAt = Date.now() + REDRAW_MS;
      isShown = true;
      process.stderr.write(`\rScanning: ${files} files`);
    },
    clear() {
      if (isShown) process.stderr.write(`\r${' '.repeat(40)}\r`);
    },
  };
}
