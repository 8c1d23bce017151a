import { VARIABLES } from '../../src/catalogue/variables.js';
import { lineAround } from '../../src/model/lines.js';
import type { TeamTool } from '../../src/prose/packs/pack.js';
import { carriesRoster } from '../../src/prose/roster.js';
import { stepOf, type TeamMention, teamMentionsOf } from '../../src/prose/team-mentions.js';
import { rewriteMention } from '../../src/prose/team-rewrite.js';
import type { ToolList } from '../../src/syntax/tool-lists.js';
import { type Context, type Document, type Hit, hit, replace, review } from './kit.js';
import { teamsFlagOf, turnsTeamsOn } from './settings.js';
import { covers, deadEntryHit, entriesNamed, hasLiveEntry, ifEditable, type Listed, namesTool } from './tool-lists.js';

const MESSAGES = {
  spawn:
    'TeamCreate no longer exists, so this step fails. The team forms when the first teammate is spawned with a `name`.',
  roster:
    'TeamCreate no longer exists, and this call is what defines the members. Spawn each one with its own Agent call.',
  shutdown:
    'TeamDelete no longer exists, so nothing here stops the teammates. Send each a shutdown request; cleanup is automatic.',
  cleanup: 'TeamDelete no longer exists, so this step fails. Cleanup is automatic once the teammates have stopped.',
  ban: 'This rules out a tool that no longer exists, so it rules out nothing. If it meant "no teams", say that spawns take no `name`.',
  description: 'This description names a tool that no longer exists. Reword it.',
};

function mentionHit(mention: TeamMention, { project }: Context): Hit {
  const fix = rewriteMention(mention, project.documents);
  if (mention.sentence.place === 'frontmatter') return hit(mention, 'stale', MESSAGES.description, fix);
  if (mention.stance === 'ban' && !mention.call) return hit(mention, 'stale', MESSAGES.ban, fix);
  return hit(
    mention,
    'error',
    mention.call && carriesRoster(mention.call) ? MESSAGES.roster : MESSAGES[stepOf(mention)],
    fix,
  );
}

function entryHit(doc: Document, listed: Listed): Hit {
  const { list, entry } = listed;
  if (list.purpose === 'deny') {
    const stillHolds =
      entry.name === 'TeamDelete' || covers(list, 'Agent') || (teamsFlagOf(doc) !== undefined && !turnsTeamsOn(doc));
    if (stillHolds)
      return hit(
        entry,
        'stale',
        `${entry.name} no longer exists, so this rule blocks nothing. Remove it if no older release is in use.`,
      );
    return hit(
      entry,
      'silent',
      `Denying ${entry.name} no longer keeps teams from forming. Set ${VARIABLES.teams.name} to "0", or deny Agent.`,
    );
  }
  if (list.purpose === 'tools' && entry.name === 'TeamCreate' && hasLiveEntry(list) && !namesTool(list, 'Agent')) {
    const message =
      'TeamCreate no longer exists, and without Agent this agent cannot form a team. Naming Agent grants it spawning.';
    return hit(entry, 'error', message, review(replace(entry.nameRange, 'Agent')));
  }
  return deadEntryHit(listed);
}

/** A search for nothing but team tools, or one whose result decides something. Any other only loads tools. */
export const isProbe = (doc: Document, list: ToolList): boolean =>
  list.purpose === 'select' &&
  (!hasLiveEntry(list) ||
    /availab|prob(?:e|ing)|confirm|whether|reachable|\bif\b|利用|有無|可用/i.test(
      lineAround(doc, list.entries[0]?.start ?? 0),
    ));

/** Calls, sentences and list entries that use a team tool. Tests for it are `team-check`'s. */
export function teamToolHits(doc: Document, context: Context, tool: TeamTool, names: readonly string[]): Hit[] {
  const mentions = teamMentionsOf(doc).filter((mention) => mention.tool === tool && mention.stance !== 'check');
  const entries = entriesNamed(doc, names).filter(({ list }) => !isProbe(doc, list));
  return [
    ...mentions.map((mention) => mentionHit(mention, context)),
    ...entries.map((listed) => {
      const found = entryHit(doc, listed);
      return { ...found, fix: ifEditable(listed, found.fix) };
    }),
  ];
}
