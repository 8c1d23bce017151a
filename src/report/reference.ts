import type { Description } from '../engine/transform.js';
import { ruleLabel } from './file.js';
import { type Style, wrapped } from './style.js';

export function renderList(rules: readonly Description[], style: Style): string {
  const width = Math.max(0, ...rules.map((rule) => rule.id.length));
  return rules
    .map(
      ({ id, release = 'any', title }) =>
        `${release.padEnd(8)} ${style.bold(id.padEnd(width))}  ${wrapped(title, ' '.repeat(width + 11), style).trimStart()}`,
    )
    .join('\n');
}

export const exampleLines = ({ example }: Description): string[] => [
  ...example.before.split('\n').map((line) => `-${line}`),
  ...example.after.split('\n').map((line) => `+${line}`),
];

export function renderExplanation(rule: Description, style: Style): string {
  const paragraphs = rule.explanation
    .split('\n')
    .map((line) => (line.startsWith('|') ? line : wrapped(line, '', style)));
  const example = exampleLines(rule).map((line) => (line.startsWith('-') ? style.red : style.green)(line));
  return [
    style.bold(`${ruleLabel({ rule: rule.id, release: rule.release })}: ${rule.title}`),
    paragraphs.join('\n'),
    example.join('\n'),
  ].join('\n\n');
}
