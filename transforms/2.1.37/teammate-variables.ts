import { variableReads } from '../common/hook-input.js';
import { type Document, found, type Transform } from '../common/kit.js';

const NAMES = ['CLAUDE_CODE_TEAM_NAME', 'CLAUDE_CODE_AGENT_NAME'];

const setsItself = (doc: Document, name: string): boolean =>
  new RegExp(`${name}(?:["']\\])? ?=(?!=)`).test((doc.host ?? doc).text);

export const teammateVariables: Transform = {
  id: 'teammate-variables',
  release: '2.1.37',
  title: '`CLAUDE_CODE_TEAM_NAME` and `CLAUDE_CODE_AGENT_NAME` are empty',
  explanation:
    "Claude Code does not set them for a teammate's hooks or shell, at least since 2.1.37. A script that reads one is reported, unless it sets the variable itself.",
  example: { before: 'who="$CLAUDE_CODE_AGENT_NAME"', after: 'who=$(jq -r .teammate_name)' },
  problem: 'read variables that are always empty',
  triggers: NAMES,
  triggersAnywhere: NAMES,
  facts: ["A hook's input on stdin has `teammate_name` and `team_name`. No environment variable holds them."],
  find: (doc) =>
    NAMES.filter((name) => !setsItself(doc, name)).flatMap((name) => {
      const message = `Claude Code does not set ${name}, so it is always empty. Read \`teammate_name\` or \`team_name\` from the hook's input.`;
      return variableReads(doc, name).map((read) => found(read, 'silent', message));
    }),
};
