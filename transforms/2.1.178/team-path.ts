import { lineAround } from '../../src/model/lines.js';
import { outerMentionAt, says } from '../../src/prose/sentence.js';
import { codeLinesOf } from '../../src/syntax/code-lines.js';
import { matchesInCode, namesFor } from '../common/hook-input.js';
import { type Document, type Draft, found, matchesOf, rangeOf, type Transform } from '../common/kit.js';
import { impactAt } from '../common/prose.js';
import { TEAM_FACTS } from '../common/team-facts.js';

const PATH =
  /(?:~|HOME\}?"?|homedir\(\)\}?|home\(\) ?\/ ?["']|CLAUDE_CONFIG_DIR[^}]{0,20}\})\/?(?:\.claude)?\/(?:teams|tasks)\/["']?(\$?\{[^}\n]{1,60}\}[\w-]*|<[^>\n]{1,60}>|\[[^\]\n]{1,60}\]|\$?\w[\w{}$-]*)/g;
const JOINED = /["']\.claude["'] ?[,/] ?["'](?:teams|tasks)["'] ?[,/] ?(["'][\w-]+["']|[\w.]+)/g;
/** Names that Claude Code gives, and that are therefore still right. */
const GIVEN_NAME = /session|list|uuid|result|payload|hook|^\W*id\W*$/i;

const MESSAGE =
  'Claude Code now names the team\'s folders "session-" plus the start of the session id, so this path does not exist.';

const REMEDIES = {
  removal: "Do not remove it: cleanup is automatic. A wildcard would reach other sessions' folders.",
  use: 'The lead lists teammates with ListAgents. In its Bash, the folder is `session-${CLAUDE_CODE_SESSION_ID:0:8}`.',
};

const VERBS = '(READ|REMOVE|CHECKING)';

function proseFindings(doc: Document): Draft[] {
  return matchesOf(PATH, doc.text).flatMap((match) => {
    const mention = outerMentionAt(doc, rangeOf(match));
    const line = lineAround(doc, match.index);
    if (!mention || GIVEN_NAME.test(match[1] as string) || /session-|TASK_LIST_ID/.test(line)) return [];
    const { sentence } = mention;
    const isCommand = /\b(?:rm|cat|ls|jq|test|mkdir|Read|Glob)\b[ (]|\[ -[a-z] /.test(line);
    const isCarriedOut =
      isCommand || says(sentence, sentence.language.hasOwnScript ? `${VERBS} DO? $` : `(OPENING|',') FIRST? ${VERBS}`);
    const remedy = /\brm\b/.test(line) || (isCarriedOut && says(sentence, 'REMOVE')) ? REMEDIES.removal : REMEDIES.use;
    return [found(mention, impactAt(mention, isCarriedOut ? 'silent' : 'stale'), `${MESSAGE} ${remedy}`)];
  });
}

/** "Team names must be unique in `~/.claude/teams/`." */
const folderFindings = (doc: Document): Draft[] =>
  matchesOf(/~\/\.claude\/teams\/?(?=[`\s])/g, doc.text)
    .filter(({ index }) => /^(?!.*session-).*(?:team[ _-]names?|チーム名|팀 이름|团队名)/i.test(lineAround(doc, index)))
    .map((match) =>
      found(rangeOf(match), 'stale', 'Claude Code names the team and its folder itself. Remove the choice of a name.'),
    );

function scriptFindings(doc: Document): Draft[] {
  if (!/teams|tasks/.test(doc.text)) return [];
  const fromPayload = new RegExp(`\\b${namesFor(doc, `["'.]team_name`).replace(`["'.]`, '')}\\b`);
  const readsPayload = /["'.]team_name|team_name[^\n]*\} = /.test(doc.text);
  return codeLinesOf(doc).flatMap((line) =>
    [...matchesOf(PATH, line.text), ...matchesOf(JOINED, line.text)]
      .filter(({ 1: name = '' }) => !GIVEN_NAME.test(name) && !(readsPayload && fromPayload.test(name)))
      .map((match) =>
        found(
          rangeOf(match, line.start),
          'silent',
          `${MESSAGE} A hook can take \`team_name\` from its input, and another script must be given the name. Never widen a removal to other sessions' folders.`,
        ),
      ),
  );
}

/** A hook that takes every folder for a forgotten team, as in `ORPHANS=$(ls ~/.claude/teams)`. */
function orphanFindings(doc: Document): Draft[] {
  const seeksOrphans = doc.role === 'live' && /orphan|zombie/i.test(doc.text) && !/session-[*$"'{]/.test(doc.text);
  const message =
    'Each running session now has a folder here, so this counts live teams as orphans. Claude Code removes a team when its session ends: drop the check.';
  const folders = seeksOrphans ? matchesInCode(doc, /\.claude\/teams(?=\/?(?:["'})\s]|$))/) : [];
  return folders.slice(0, 1).map((folder) => found(folder, 'silent', message));
}

export const teamPath: Transform = {
  id: 'team-path',
  release: '2.1.178',
  title: 'Team and task folders are named after the session',
  explanation: `\`~/.claude/teams/<name>\` and \`~/.claude/tasks/<name>\` are now named \`session-\` plus eight characters of the session id. A path built from a chosen name does not exist, so a read finds nothing and a guard passes.

It is reported: the lead can list its teammates with \`ListAgents\`, and in its Bash the name is \`session-\${CLAUDE_CODE_SESSION_ID:0:8}\`. A removal is never widened to a wildcard, which would hit other sessions. A script that takes the name from its hook input is right as it is. One that takes each folder for an orphan now counts live sessions, and is reported.`,
  example: {
    before: 'Read `~/.claude/teams/{team}/config.json` to find the members.',
    after: 'Call `ListAgents` to find the members.',
  },
  triggers: ['/teams', '/tasks/', '.claude"', ".claude'"],
  facts: [TEAM_FACTS.forming, TEAM_FACTS.folders, TEAM_FACTS.stopping],
  find: (doc) =>
    doc.kind === 'markdown'
      ? [...proseFindings(doc), ...folderFindings(doc)]
      : [...scriptFindings(doc), ...orphanFindings(doc)],
};
