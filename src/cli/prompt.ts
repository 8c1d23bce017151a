import { RULES } from '../../transforms/index.js';
import { renderSkipped } from '../report/findings.js';
import { renderPrompt } from '../report/prompt.js';
import { styleFor } from '../report/style.js';
import { exitCodeOf, print, tell } from './output.js';
import { commandFor, planFor, type ScanArguments } from './selection.js';

export async function prompt(args: ScanArguments): Promise<number> {
  const plan = await planFor(args);
  const text = renderPrompt(plan, RULES, (...flags) => commandFor(args, ...flags));
  print(text);
  if (plan.skipped.length > 0 || !text)
    tell(...renderSkipped(plan.skipped, styleFor(process.stderr)), text ? '' : 'Nothing is left to do.');
  return exitCodeOf(plan, false);
}
