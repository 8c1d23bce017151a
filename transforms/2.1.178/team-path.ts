import { lineAround } from '../../src/model/lines.js';
import { sentenceAround } from '../../src/prose/sentence.js';
import { isAlreadyRight } from '../../src/prose/stance.js';
import {
  type Document,
  type Hit,
  hit,
  MANUAL,
  matchesOf,
  rangeOf,
  replace,
  review,
  type Transform,
  tailOf,
} from '../shared/kit.js';
import { codeLinesOf, namesFor } from '../shared/scripts.js';

const PATH =
  /(?:~|HOME\}?"?|homedir\(\)\}?|home\(\) ?\/ ?["']|CLAUDE_CONFIG_DIR[^}]{0,20}\})\/?(?:\.claude)?\/(?:teams|tasks)\/["']?(\$?\{[^}\n]{1,60}\}[\w-]*|<[^>\n]{1,60}>|\[[^\]\n]{1,60}\]|\$?\w[\w{}$-]*)/g;
const JOINED = /["']\.claude["'] ?[,/] ?["'](?:teams|tasks)["'] ?[,/] ?(["'][\w-]+["']|[\w.]+)/g;
/** Names that Claude Code gives, and that are therefore still right. */
const GIVEN_NAME = /session|list|uuid|result|payload|hook|^\W*id\W*$/i;
const REMOVAL = /\brm\b|rmtree|rmSync|[Rr]emov|[Dd]elet|[Cc]lean|削除|삭제|删除/;

const MESSAGE =
  'Claude Code now names the team\'s folders "session-" plus the start of the session id, so this path does not exist.';

function proseHits(doc: Document): Hit[] {
  return matchesOf(PATH, doc.text).flatMap((match) => {
    const [path, name] = [rangeOf(match), match[1] as string];
    const line = lineAround(doc, path.start);
    if (GIVEN_NAME.test(name) || /session-|TASK_LIST_ID/.test(line)) return [];
    const sentence = sentenceAround(doc, path);
    if (isAlreadyRight(sentence)) return [];
    if (REMOVAL.test(line))
      return [
        hit(
          path,
          'silent',
          `${MESSAGE} Drop the removal, as cleanup is automatic; do not widen it to other sessions' folders.`,
        ),
      ];
    const isOnlyDescribed =
      /^[{<[]/.test(name) &&
      doc.text[path.end] === '/' &&
      !/TeamCreate|TeamDelete|\b(?:[Cc]reates|[Rr]emoves|cleanup)\b/.test(
        doc.text.slice(Math.max(0, path.start - 300), path.end),
      ) &&
      sentence.place !== 'code' &&
      sentence.place !== 'heading' &&
      !/TeamCreate|\bname\b(?![-_}>])/.test(line.replace(match[0], ''));
    const fix = isOnlyDescribed
      ? review(replace(tailOf(match, name), name.startsWith('<') ? 'session-<id>' : 'session-{id}'))
      : MANUAL;
    return [
      hit(
        path,
        'silent',
        `${MESSAGE} Write it as session-{id}; a spawn's result and a hook's \`team_name\` give the real name.`,
        fix,
      ),
    ];
  });
}

function scriptHits(doc: Document): Hit[] {
  const fromPayload = new RegExp(`\\b${namesFor(doc, /["'.]team_name/).replace('["\'.]', '')}\\b`);
  const readsPayload = /["'.]team_name|team_name[^\n]*\} = /.test(doc.text);
  return codeLinesOf(doc).flatMap((line) =>
    [...matchesOf(PATH, line.text), ...matchesOf(JOINED, line.text)]
      .filter(({ 1: name = '' }) => !GIVEN_NAME.test(name) && !(readsPayload && fromPayload.test(name)))
      .map((match) =>
        hit(
          rangeOf(match, line.start),
          'silent',
          `${MESSAGE} Use the \`team_name\` of the hook's input, and never widen a removal to other sessions' folders.`,
        ),
      ),
  );
}

export const teamPath: Transform = {
  id: 'team-path',
  release: '2.1.178',
  title: 'Team and task folders are named after the session',
  explanation: `\`~/.claude/teams/<name>\` and \`~/.claude/tasks/<name>\` are now named \`session-\` plus eight characters of the session id. A path built from a chosen name does not exist, so a read finds nothing and a guard passes.

A placeholder in a sentence is updated (review). Commands and scripts are reported; a removal is never widened to a wildcard, which would hit other sessions. A script that takes the name from its hook input is right as it is.`,
  example: {
    before: 'The members are listed in `~/.claude/teams/{team}/config.json`.',
    after: 'The members are listed in `~/.claude/teams/session-{id}/config.json`.',
  },
  triggers: ['/teams/', '/tasks/', '.claude"', ".claude'"],
  find: (doc) => (doc.kind === 'markdown' ? proseHits(doc) : scriptHits(doc)),
};
