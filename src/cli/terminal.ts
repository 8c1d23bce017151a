import { errorTerminal, outputTerminal, prompt, tell } from './output.js';

export const isInteractive = (): boolean => Boolean(outputTerminal() && process.stdin.isTTY);

/** The input ended, or Ctrl-C came, before an answer. Nothing may be written after it. */
export class NoAnswer extends Error {}

/** Keys that were typed ahead. */
const typed: string[] = [];

async function nextKey(): Promise<string> {
  const { stdin } = process;
  while (typed.length === 0) {
    const input = await new Promise<string>((resolve) => {
      const finish = (text = '\x04'): void => {
        stdin.off('data', finish).off('end', finish).pause();
        resolve(text);
      };
      stdin.on('data', finish).on('end', finish).resume();
    });
    // An arrow key arrives as an escape sequence, whose letters are no answers.
    if (!input.startsWith('\x1b')) typed.push(...input);
  }
  const key = typed.shift() as string;
  if (key === '\x03' || key === '\x04') throw new NoAnswer();
  return key;
}

/** Waits for one of the keys, with no Enter. */
export async function askKey<Key extends string>(question: string, keys: readonly Key[]): Promise<Key> {
  // Raw mode comes before the question, or the terminal would swallow a quick Ctrl-D.
  process.stdin.setRawMode(true).setEncoding('utf8');
  prompt(`${question} `);
  let key: Key | undefined;
  try {
    while (!key) {
      // A Japanese input method gives full-width letters.
      const pressed = (await nextKey()).normalize('NFKC').toLowerCase();
      key = keys.find((candidate) => candidate === pressed);
    }
  } finally {
    process.stdin.setRawMode(false);
  }
  tell(key.trim() || 'y');
  return key;
}

/** With `isDefault`, Enter is a yes: for the harmless last step of a form. */
export async function confirm(question: string, { isDefault = false } = {}): Promise<boolean> {
  const key = await (isDefault
    ? askKey(`${question} [Y/n]`, ['y', 'n', '\r'])
    : askKey(`${question} [y/n]`, ['y', 'n']));
  return key !== 'n';
}

export async function askLine(question: string): Promise<string> {
  const { createInterface } = process.getBuiltinModule('node:readline');
  const input = createInterface({ input: process.stdin, output: process.stderr });
  try {
    return await new Promise((resolve, reject) => {
      input.on('close', () => reject(new NoAnswer())).question(`${question} `, resolve);
      input.write(typed.splice(0).join('').trimStart());
    });
  } finally {
    input.close();
  }
}

/** A line on stderr that is drawn over, and only in a terminal. */
export function statusLine(): { show(text: string): void; clear(): void } {
  let isShown = false;
  return {
    show(text) {
      isShown = errorTerminal() !== undefined;
      if (isShown) prompt(`\r${text}\x1b[K`);
    },
    clear() {
      if (isShown) prompt('\r\x1b[K');
      isShown = false;
    },
  };
}

export const onWait = (processId: number): void =>
  tell(`Waiting for another cc-migrate (process ${processId}) to finish writing.`);
