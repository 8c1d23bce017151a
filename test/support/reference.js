import { exampleLines } from '../../src/report/reference.js';

const INTRO =
  'Generated from the transforms by `npm run pin`. `cc-migrate explain ID` prints the same text. Where a transform only reports, its example shows the edit to make yourself.';

/** The page docs/transforms.md. */
export function renderReference(rules) {
  const rows = rules.map(({ id, release = 'any', title }) => `| ${release} | [${id}](#${id}) | ${title} |`);
  const table = ['| Release | Id | Change |', '| --- | --- | --- |', ...rows].join('\n');
  const sections = rules.map(
    (rule) =>
      `## ${rule.id}\n\n${rule.title}.\n\n${rule.explanation}\n\n\`\`\`diff\n${exampleLines(rule).join('\n')}\n\`\`\``,
  );
  return `${['# Transforms', INTRO, table, ...sections].join('\n\n')}\n`;
}
