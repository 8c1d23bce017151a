import { AGENT_PARAMETERS } from '../../../src/catalogue/tools.js';
import { rangeAt } from '../../../src/model/range.js';
import { exampleLabelAt } from '../../../src/prose/examples.js';
import { leadInsOf } from '../../../src/prose/lead-in.js';
import { listAround, withoutEntry } from '../../../src/prose/lists.js';
import { anySays, fits, type Mention, says, surroundingsOf, tokenOf } from '../../../src/prose/sentence.js';
import { stanceOf } from '../../../src/prose/stance.js';
import { removeColumn, tablesOf } from '../../../src/prose/tables.js';
import type { Token } from '../../../src/prose/tokens.js';
import { callAround, callsOf } from '../../../src/syntax/calls.js';
import { headerOf } from '../../../src/syntax/outline.js';
import { spawnsOf } from '../../common/calls.js';
import { type Context, type Document, type Draft, type Fix, oncePer, review, safe, textOf } from '../../common/kit.js';
import { alsoNames, foundInProse, isAboutSpawns, mentionsOf, SPAWN_TOOL, SPAWNING } from '../../common/prose.js';
import { isDeliberate, teamUsesOf } from '../team-tools/uses.js';
import { gatingHookOf } from './code.js';

export const IGNORED = '`team_name` on a spawn is ignored, as each session has one team.';
export const changeFirst = (hook: Document): string =>
  `${hook.path} still reads it from the call: change that hook first.`;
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

/** Beside `name`, the entry goes: "with `team_name` and `name`". */
function listFix(mention: Mention): Fix | undefined {
  const list = listAround(mention, isParameter);
  // "Both" and "two parameters" would turn false, and "without `team_name` and `name`" would say more.
  if (
    !list?.items.some(({ name }) => name === 'name') ||
    says(mention.sentence, 'NOT|both|COUNT $word? PARAMETERS|両方|둘 다')
  )
    return undefined;
  // Of a pair, "`team_name` and `name` parameters are" would lose its plural.
  const losesPlural =
    list.items.length === 2 &&
    !mention.sentence.language.hasOwnScript &&
    fits(mention, '$it (SEPARATOR $any)? (PARAMETERS|BE|$word $word? BE)');
  const edit = losesPlural ? undefined : withoutEntry(list, tokenOf(mention));
  return edit && safe(edit);
}

/** A column of a table with one row for each spawn. */
function columnFix(doc: Document, { sentence }: Mention): Fix | undefined {
  const table = tablesOf(doc).find(({ header }) => header === sentence.passage.block);
  const column = table?.columns.includes('name') ? table.columns.indexOf('team_name') : -1;
  const edits = table && column >= 0 ? removeColumn(doc, table, column) : undefined;
  return edits && review(...edits);
}

/** A TeamCreate step goes as a whole, with its arguments. */
const belongsToStep = (doc: Document, { sentence }: Mention): boolean =>
  sentence.tokens.some((token) => rangeAt(teamUsesOf(doc), (token.inner ?? token).start)?.tool === 'TeamCreate') &&
  !says(sentence, `${SPAWN_TOOL} (TOOL|BY)`);

function mentionFinding(doc: Document, mention: Mention, context: Context): Draft {
  if (fits(mention, 'WITHOUT') && anySays(surroundingsOf(mention), `${SPAWNING}|${SPAWN_TOOL}`)) {
    // "Never spawn without `team_name`" asks for teammates, and their `name` still makes them so.
    const isOrder = says(mention.sentence, 'SPAWN') && !says(mention.sentence, '^ (when|if)|(never|not) $any* without');
    return foundInProse(mention, context, isOrder ? 'silent' : 'stale', WITHOUT);
  }
  const hook = gatingHookOf(context);
  if (hook) return foundInProse(mention, context, 'stale', `${IGNORED} ${changeFirst(hook)}`);
  // The wrong example beside a right one may be wrong for lacking just this.
  const isLesson = exampleLabelAt(doc, mention.start) === 'right';
  const fix = isLesson ? undefined : (listFix(mention) ?? columnFix(doc, mention));
  return foundInProse(mention, context, 'stale', `${IGNORED} \`name\` is what makes a teammate.`, fix);
}

export function proseFindings(doc: Document, context: Context): Draft[] {
  const keys = new Set(callsOf(doc).flatMap((call) => call.args.map((arg) => arg.keyRange?.start)));
  const isOutsideCalls = ({ index }: RegExpExecArray): boolean =>
    !keys.has(index) && (callAround(doc, index)?.dialect ?? 'bullets') === 'bullets';
  return mentionsOf(doc, /(?<![\w${.-])team\\?_name(?![\w}])/g, isOutsideCalls)
    .filter((mention) => isSpawns(doc, mention) && !belongsToStep(doc, mention))
    .filter((mention) => !isDeliberate(doc, mention, stanceOf(mention)))
    .map((mention) => mentionFinding(doc, mention, context));
}
