import { PROMPT_TITLE, renderPrompt } from '../report/prompt.js';
import { renderSkipped } from '../report/summary.js';
import { exitCodeOf, print, questionStyle, tell } from './output.js';
import { commandFor, runFor, type ScanArguments } from './selection.js';

export async function prompt(args: ScanArguments): Promise<number> {
  print(`${PROMPT_TITLE}\n`);
  const run = await runFor(args).catch((error) => {
    print('cc-migrate failed, so there is nothing to do. Say that, and change no file.');
    throw error;
  });
  print(renderPrompt(run, (...flags) => commandFor(args, ...flags)));
  tell([...renderSkipped(run.skipped, questionStyle()), run.files.length === 0 ? 'Nothing is left to do.' : '']);
  return exitCodeOf({ skipped: run.skipped, findings: [] }, false);
}
