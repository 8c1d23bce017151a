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

export const ruleHeading = ({ id, release, title }: Description): string =>
  `${ruleLabel({ rule: id, release })}: ${title}`;

const exampleLines = ({ example }: Description): string[] => [
  ...example.before.split('\n').map((line) => `-${line}`),
  ...example.after.split('\n').map((line) => `+${line}`),
];

export function renderExplanation(rule: Description, style: Style): string {
  const paragraphs = rule.explanation
    .split('\n')
    .map((line) => (line.startsWith('|') ? line : wrapped(line, '', style)));
  const example = exampleLines(rule).map((line) => (line.startsWith('-') ? style.red : style.green)(line));
  return [style.bold(ruleHeading(rule)), paragraphs.join('\n'), example.join('\n')].join('\n\n');
}

/** The page docs/transforms.md. */
export function renderReference(rules: readonly Description[]): string {
  const rows = rules.map(({ id, release = 'any', title }) => `| ${release} | [${id}](#${id}) | ${title} |`);
  const sections = rules.map(
    (rule) =>
      `## ${rule.id}\n\n${rule.title}.\n\n${rule.explanation}\n\n\`\`\`diff\n${exampleLines(rule).join('\n')}\n\`\`\``,
  );
  const intro =
    'Generated from the transforms by `npm run pin`. `cc-migrate explain ID` prints the same text. Where a transform only reports, its example shows the edit to make yourself.';
  return `${['# Transforms', intro, ['| Release | Id | Change |', '| --- | --- | --- |', ...rows].join('\n'), ...sections].join('\n\n')}\n`;
}
