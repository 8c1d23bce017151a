import { releaseSpan } from '../../src/catalogue/releases.js';
import { FORMER_VARIABLES, type FormerVariableName } from '../../src/catalogue/variables.js';
import type { Transform } from '../common/kit.js';
import { formerVariableFindings } from '../common/variables.js';

interface Row extends Pick<Transform, 'id' | 'title' | 'explanation' | 'example'> {
  readonly names: readonly FormerVariableName[];
}

const UNUSED = [
  'CLAUDE_CODE_ENABLE_OPUS_4_7_FAST_MODE',
  'CLAUDE_CODE_OPUS_4_6_FAST_MODE_OVERRIDE',
  'CLAUDE_CODE_CONNECT_TIMEOUT_MS',
  'CLAUDE_CODE_ENABLE_AUTO_MODE',
  'CLAUDE_SUBAGENT_BG_SHELL_MAX_MS',
  'TASK_MAX_OUTPUT_LENGTH',
] as const;

const ROWS: readonly Row[] = [
  {
    id: 'renamed-variables',
    names: ['DISABLE_BUG_COMMAND'],
    title: '`DISABLE_BUG_COMMAND` is now `DISABLE_FEEDBACK_COMMAND`',
    explanation:
      'The old name works as an alias. It is renamed where it is set, unless something in the project reads it.',
    example: { before: '"DISABLE_BUG_COMMAND": "1"', after: '"DISABLE_FEEDBACK_COMMAND": "1"' },
  },
  {
    id: 'unused-variables',
    names: UNUSED,
    title: 'Environment variables that do nothing any more',
    explanation: `These are removed where they are set and nothing in the project reads them. Older releases still need them, so give \`--to\` if some are in use. The connect timeout does not become \`API_TIMEOUT_MS\`, which times the whole request.

${UNUSED.map((name) => `- \`${name}\` (${FORMER_VARIABLES[name].release})`).join('\n')}`,
    example: { before: '"env": { "CLAUDE_CODE_ENABLE_AUTO_MODE": "1", "CI": "1" }', after: '"env": { "CI": "1" }' },
  },
];

export const VARIABLE_TRANSFORMS: readonly Transform[] = ROWS.map(({ names, ...row }) => {
  // Without the prefix, a name may be the application's own.
  const unmistakable = names.filter((name) => name.startsWith('CLAUDE_'));
  return {
    ...row,
    ...releaseSpan(names.map((name) => FORMER_VARIABLES[name].release)),
    triggers: [],
    // The application may read any of them.
    triggersAnywhere: names,
    find: (doc, context) =>
      (doc.role === 'other' ? unmistakable : names).flatMap((name) => formerVariableFindings(doc, name, context)),
  };
});
