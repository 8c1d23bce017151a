import { VARIABLES } from '../../../src/catalogue/variables.js';
import { withoutFix } from '../../../src/model/finding.js';
import { lineAround } from '../../../src/model/lines.js';
import { anySays, fits, outerMentionAt, says, sentencesOfBlock } from '../../../src/prose/sentence.js';
import { frontmatterOf } from '../../../src/syntax/frontmatter.js';
import { outlineOf } from '../../../src/syntax/outline.js';
import type { ToolList } from '../../../src/syntax/tool-lists.js';
import { type Document, type Draft, found, replace, review } from '../../common/kit.js';
import { teamsFlagOf, turnsTeamsOn } from '../../common/settings.js';
import {
  covers,
  deadEntryFinding,
  entriesNamed,
  hasLiveEntry,
  ifEditable,
  type Listed,
  namesTool,
} from '../../common/tool-lists.js';

/** An agent that only lists the tool, and never speaks of forming a team, must not gain Agent for it. */
function leadsTeam(doc: Document): boolean {
  const body = doc.text.slice(frontmatterOf(doc)?.end);
  return (
    /TeamCreate|subagent_type/.test(body) ||
    outlineOf(doc).some((block) => block.type !== 'fence' && anySays(sentencesOfBlock(doc, block), 'FORMS_TEAM'))
  );
}

function entryFinding(doc: Document, listed: Listed): Draft {
  const { list, entry } = listed;
  if (list.purpose === 'deny') {
    const stillHolds =
      entry.name === 'TeamDelete' || covers(list, 'Agent') || (teamsFlagOf(doc) !== undefined && !turnsTeamsOn(doc));
    return stillHolds
      ? found(
          entry,
          'stale',
          `${entry.name} no longer exists, so this rule blocks nothing. Remove it if no older release is in use.`,
        )
      : found(
          entry,
          'silent',
          `Denying ${entry.name} no longer keeps teams from forming. Set ${VARIABLES.teams.name} to "0", or deny Agent.`,
        );
  }
  const lacksAgent = list.purpose === 'tools' && hasLiveEntry(list) && !namesTool(list, 'Agent');
  if (entry.name === 'TeamCreate' && lacksAgent && leadsTeam(doc)) {
    const message =
      'TeamCreate no longer exists, and without Agent this agent cannot form a team. Listing Agent lets it spawn agents.';
    return found(entry, 'error', message, review(replace(entry.nameRange, 'Agent')));
  }
  if (list.purpose === 'matcher' && !hasLiveEntry(list)) {
    const remedy =
      entry.name === 'TeamDelete'
        ? 'Move its work to SessionEnd.'
        : 'Match Agent, and test `tool_input.name` in the hook.';
    return found(entry, 'silent', `${entry.name} no longer exists, so this hook never fires. ${remedy}`);
  }
  // In "If `TeamCreate` is missing, load it with select:TeamCreate", the list cannot change alone.
  const isSpokenOf = list.purpose === 'select' && lineAround(doc, entry.start).split(entry.name).length > 2;
  return isSpokenOf ? withoutFix(deadEntryFinding(listed)) : deadEntryFinding(listed);
}

/** A search for nothing but team tools, or one whose result decides something. Any other only loads tools. */
export function isProbe(doc: Document, list: ToolList): boolean {
  const mention = list.purpose === 'select' && list.entries[0] && outerMentionAt(doc, list.entries[0]);
  if (!mention) return false;
  // In "If they are missing, load them with …", the condition comes before the search.
  const isPreload = fits(mention, '(load|preload|batch-load) ... $it') && !fits(mention, '$it $any* (PROBING|PRESENT)');
  return !hasLiveEntry(list) || (says(mention.sentence, 'PROBING|PRESENT') && !isPreload);
}

/** The entries of tool lists, rules and matchers that have one of these names. Probes are `team-check`'s. */
export const entryFindings = (doc: Document, names: readonly string[]): Draft[] =>
  entriesNamed(doc, names)
    .filter(({ list }) => !isProbe(doc, list))
    .map((listed) => ifEditable(listed, entryFinding(doc, listed)));
