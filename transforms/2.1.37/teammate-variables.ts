import { codeLinesOf } from '../../src/syntax/code-lines.js';
import { type Document, found, matchesOf, oncePer, rangeOf, type Transform } from '../common/kit.js';

const NAMES = ['CLAUDE_CODE_TEAM_NAME', 'CLAUDE_CODE_AGENT_NAME'];
const READ = /(?:\$\{?|env\.|(?:env|environ)(?:\[|\.get\()["']|getenv\(["'])(CLAUDE_CODE_(?:TEAM|AGENT)_NAME)\b/g;

const setsItself = oncePer((doc: Document) =>
  NAMES.filter((name) => new RegExp(`${name}(?:["']\\])? ?=(?!=)`).test((doc.host ?? doc).text)),
);

export const teammateVariables: Transform = {
  id: 'teammate-variables',
  release: '2.1.37',
  title: '`CLAUDE_CODE_TEAM_NAME` and `CLAUDE_CODE_AGENT_NAME` are empty',
  explanation:
    "Claude Code does not set them for a teammate's hooks or shell, at least since 2.1.37, so a script that reads one always sees an empty value. It is reported, unless it sets the variable itself. The hook's input has `team_name` and `teammate_name`.",
  example: { before: 'who="$CLAUDE_CODE_AGENT_NAME"', after: 'who=$(jq -r .teammate_name)' },
  triggers: NAMES,
  triggersAnywhere: NAMES,
  facts: ["A hook's input on stdin has `teammate_name` and `team_name`. No environment variable holds them."],
  find: (doc) =>
    codeLinesOf(doc).flatMap((line) =>
      matchesOf(READ, line.text)
        .filter(({ 1: name = '' }) => !setsItself(doc).includes(name))
        .map((match) =>
          found(
            rangeOf(match, line.start),
            'silent',
            `Claude Code does not set ${match[1]}, so it is always empty. Read \`teammate_name\` or \`team_name\` from the hook's input.`,
          ),
        ),
    ),
};
