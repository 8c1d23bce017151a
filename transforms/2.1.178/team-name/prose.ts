import { AGENT_PARAMETERS } from '../../../src/catalogue/tools.js';
import { rangeAt } from '../../../src/model/range.js';
import { leadInsOf } from '../../../src/prose/lead-in.js';
import { listAround, rewriteList } from '../../../src/prose/lists.js';
import { type RuleSet, rewrite } from '../../../src/prose/rule.js';
import { anySays, fits, type Mention, says, surroundingsOf } from '../../../src/prose/sentence.js';
import { stanceOf } from '../../../src/prose/stance.js';
import { removeColumn, tablesOf } from '../../../src/prose/tables.js';
import type { Token } from '../../../src/prose/tokens.js';
import { callAround, callsOf } from '../../../src/syntax/calls.js';
import { headerOf } from '../../../src/syntax/outline.js';
import { spawnsOf } from '../../common/calls.js';
import {
  type Context,
  type Document,
  type Draft,
  type Fix,
  oncePer,
  review,
  safeIf,
  textOf,
} from '../../common/kit.js';
import { alsoNames, foundInProse, isAboutSpawns, mentionsOf, SPAWN_TOOL, SPAWNING } from '../../common/prose.js';
import { isDeliberate, usesOf } from '../../common/team-tools/uses.js';
import { gatingHookOf } from './code.js';

const RULES = import.meta.glob<RuleSet>('./*.rules.ts', { eager: true, import: 'default' });

export const IGNORED = '`team_name` on a spawn is ignored, as each session has one team.';
const WITHOUT =
  'Leaving out `team_name` no longer makes a plain subagent: any spawn with a `name` joins the team. Write "without `name`".';

const spawnsTeammates = oncePer(
  (doc: Document): boolean =>
    spawnsOf(doc).length > 0 ||
    callsOf(doc).some(({ tool }) => tool.startsWith('Team')) ||
    /TeamCreate|\b(?:Agent|Task)\W{0,4}(?:tool|[\u3040-\ud7af])|subagent_type/i.test(doc.text),
);

const isParameter = ({ name = '' }: Token): boolean => AGENT_PARAMETERS.includes(name) || /^(?:Agent|Task)$/.test(name);

/** In a file that spawns teammates, `team_name` is the spawn's unless the text shows it to be the author's own. */
function isSpawns(doc: Document, mention: Mention): boolean {
  const { sentence } = mention;
  const { place, fence, block } = sentence.passage;
  const namesTool =
    says(sentence, `${SPAWN_TOOL} (TOOL|BY|USING|'+')|${SPAWN_TOOL} ... $code`) || says(sentence, 'SPAWN');
  if (fence || place === 'quote')
    return namesTool && !/^\s*[{"]/.test(textOf(doc, sentence.passage)) && !says(sentence, 'PAYLOAD');
  const labels = [...surroundingsOf(mention), ...leadInsOf(doc, sentence.passage).slice(0, 1)];
  const isOfOwnFile =
    sentence.passage.marker && anySays(leadInsOf(doc, sentence.passage).slice(0, 1), "(WRITE|STATE) $any* ':' $");
  if ((isOfOwnFile || anySays(labels, 'PAYLOAD')) && !namesTool) return false;
  const rows =
    place === 'cell' && block ? tablesOf(doc).find(({ header }) => header === headerOf(block))?.rows : undefined;
  if (rows?.slice(0, 50).some((row) => textOf(doc, row).includes('teammate_name'))) return false;
  return (
    namesTool ||
    (spawnsTeammates(doc) && !says(sentence, 'WRITE|READ|STATE')) ||
    (isAboutSpawns(mention) && alsoNames(mention, 'name'))
  );
}

/** "two parameters" would turn false; "Step 2:" and "3 teammates" count something else. */
const COUNTED_OR_DENIED = "(COUNT !(':'|$word? SUBAGENT)|NOT) $any* $it";

/** Beside `name`, the entry goes: "with `team_name` and `name`". */
function listFix(doc: Document, mention: Mention): Fix | undefined {
  const list = listAround(mention, isParameter);
  if (!list?.items.some(({ name }) => name === 'name') || fits(mention, COUNTED_OR_DENIED)) return undefined;
  const { tokens } = mention.sentence;
  const isPair = list.items.filter(({ name }) => name !== 'team_name').length === 1;
  // "`team_name` and `name` are" would lose its plural.
  const rest = mention.sentence.tokens.slice(list.to);
  if (
    isPair &&
    (stanceOf(mention) === 'claim' || says({ ...mention.sentence, tokens: rest, answers: new Map() }, 'COUNT')) &&
    tokens[list.to]
  )
    return undefined;
  const edit = rewriteList(list, (item) => (item.name === 'team_name' ? '' : textOf(doc, item)));
  return edit && safeIf(true, edit);
}

/** A column of a table with one row for each spawn. */
function columnFix(doc: Document, { sentence }: Mention): Fix | undefined {
  const table = tablesOf(doc).find(({ header }) => header === sentence.passage.block);
  const column = table?.columns.includes('name') ? table.columns.indexOf('team_name') : -1;
  const edits = table && column >= 0 ? removeColumn(doc, table, column) : undefined;
  return edits && review(...edits);
}

export function proseFindings(doc: Document, context: Context): Draft[] {
  const keys = new Set(callsOf(doc).flatMap((call) => call.args.map((arg) => arg.keyRange?.start)));
  return mentionsOf(doc, /(?<![\w${.-])team\\?_name(?![\w}])/g).flatMap((mention) => {
    const call = callAround(doc, mention.start);
    if (keys.has(mention.start) || (call && call.dialect !== 'bullets') || !isSpawns(doc, mention)) return [];
    // A TeamCreate step goes as a whole, with its arguments.
    const belongsToStep = mention.sentence.tokens.some(
      (token) => rangeAt(usesOf(doc), (token.inner ?? token).start)?.tool === 'TeamCreate',
    );
    const stance = stanceOf(mention);
    if ((belongsToStep && !says(mention.sentence, `${SPAWN_TOOL} (TOOL|BY)`)) || isDeliberate(doc, mention, stance))
      return [];
    const hook = gatingHookOf(context);
    const rewritten = hook ? undefined : (rewrite(mention, RULES) ?? listFix(doc, mention) ?? columnFix(doc, mention));
    if (fits(mention, 'WITHOUT') && anySays(surroundingsOf(mention), SPAWNING))
      return [
        foundInProse(
          mention,
          context,
          says(mention.sentence, 'SPAWN') && !says(mention.sentence, '^ when') ? 'silent' : 'stale',
          WITHOUT,
          rewritten,
        ),
      ];
    const remedy = hook
      ? `${hook.path} still reads it from the call: change that hook first.`
      : '`name` is what makes a teammate.';
    return [foundInProse(mention, context, 'stale', `${IGNORED} ${remedy}`, rewritten)];
  });
}
