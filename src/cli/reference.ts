import { RULES } from '../../transforms/index.js';
import { checkIds, select } from '../engine/selection.js';
import type { Description } from '../engine/transform.js';
import { renderExplanation, renderList } from '../report/reference.js';
import { printableJson } from '../report/sanitize.js';
import { print, reportStyle } from './output.js';
import { resolveTarget } from './selection.js';

export async function list(args: { from?: string; to?: string; format: 'text' | 'json' }): Promise<number> {
  const selection = select(RULES, { ...args, to: resolveTarget(args.to) });
  const rules = RULES.filter(
    (rule) => selection.applies(rule) && selection.isAfterFrom(rule.lastRelease ?? rule.release),
  );
  if (args.format === 'json')
    print(printableJson(rules.map(({ id, release = null, title }) => ({ id, release, title }))));
  else print(renderList(rules, reportStyle()));
  return 0;
}

export async function explain({ id }: { id: string }): Promise<number> {
  checkIds([id], RULES, 'explain');
  print(renderExplanation(RULES.find((rule) => rule.id === id) as Description, reportStyle()));
  return 0;
}
