import { join } from 'node:path';
import fc from 'fast-check';
import { FIXTURES, fixtureCases, readFiles } from './files.js';

/** Raise FUZZ_RUNS, and change FUZZ_SEED, for a longer search. */
export const runs = (count) => ({
  seed: Number(process.env.FUZZ_SEED ?? 178),
  numRuns: Number(process.env.FUZZ_RUNS ?? count),
});

const paragraphs = fixtureCases()
  .flatMap((name) => Object.entries(readFiles(join(FIXTURES, name, 'before'))))
  .flatMap(([path, text]) => (path.endsWith('.md') ? text.split(/\n\n(?=\S)/) : []));

/** Real paragraphs in a new order, among text that must come through untouched. */
export const documents = fc
  .tuple(
    fc.array(fc.oneof(fc.constantFrom(...paragraphs), fc.constant('KEEP 日本語 🎉 $& $$')), {
      minLength: 1,
      maxLength: 8,
    }),
    fc.constantFrom('\n', '\r\n'),
    fc.constantFrom('', '\uFEFF'),
  )
  .map(([parts, lineEnd, bom]) => bom + parts.join('\n\n').replaceAll('\n', lineEnd));

export const TOKENS = [
  ...[
    'TeamCreate',
    'TeamDelete',
    'Task',
    'Agent',
    'SendMessage',
    'Teammate',
    'team_name',
    'name',
    'recipient',
    'type',
    'model',
    'members',
    'subagent_type',
  ],
  ...[
    '"shutdown_request"',
    '"opus"',
    'tools',
    'matcher',
    'Task tool',
    '200 subagents per session',
    'auto (default) teammateMode',
    '~/.claude/teams/x',
    'で',
  ],
  ...[
    '(',
    ')',
    '{',
    '}',
    '[',
    ']',
    '"',
    "'",
    '`',
    '"""',
    '```',
    '\\',
    ':',
    ': ',
    '=',
    ', ',
    ' ',
    '\n',
    '\n\n',
    '\n- ',
    '\n  ',
    '\n> ',
    '\n# ',
    '|',
    '→',
    '**',
    '---\n',
    '//',
    '. ',
    '（',
  ],
];

/** Unbalanced quotes, brackets and half calls. */
export const soup = fc
  .array(fc.constantFrom(...TOKENS), { maxLength: 60, size: 'max' })
  .map((tokens) => tokens.join(''));
