import { VARIABLES } from '../../src/catalogue/variables.js';
import { isScript } from '../../src/model/document.js';
import { lineAround } from '../../src/model/lines.js';
import { fits, type Mention, surroundingsOf } from '../../src/prose/sentence.js';
import { stanceOf } from '../../src/prose/stance.js';
import { SDK } from '../common/calls.js';
import { type Context, type Document, type Draft, found, type Transform, textOf } from '../common/kit.js';
import { failingAmong, isStep } from '../common/orders.js';
import { foundInProse, impactAt, mentionsOf } from '../common/prose.js';
import { entriesNamed } from '../common/tool-lists.js';
import { holdsName, toolNameTests } from '../common/tool-name-tests/index.js';
import { hasTodoWrite } from '../common/usage.js';

const CAUSE = 'Current models are not offered TodoWrite';
const REMEDY = `Keep the list in the reply, or set ${VARIABLES.taskTools.name}=1 for TaskCreate and TaskUpdate. With ${VARIABLES.tasks.name}=0 too, TodoWrite is back.`;

/** E.g. `TodoWrite({ … })`, "**TodoWrite**: mark step 2 done" or "3. Update TodoWrite". */
const STEP =
  /^[\s>*\d.)-]*(?:(?:await )?TodoWrite(?: ?[([{]|(?: update)?\W{1,4}(?:mark|update|add|set|create)\b|: .*→)|(?:create|update|initiali[sz]e) (?:an? |the )?`?TodoWrite)/i;

function isOrder(mention: Mention): boolean {
  const { doc, passage } = mention.sentence;
  const stance = stanceOf(mention);
  if (stance !== 'check' && STEP.test(lineAround(doc, mention.start))) return impactAt(mention, 'error') === 'error';
  return (
    stance === 'order' &&
    /^(?:text|code)$/.test(passage.place) &&
    (fits(mention, 'TO_USE') || /^\([^*)]/.test(doc.text.slice(mention.end, mention.end + 2))) &&
    !fits(mention, '$it SEPARATOR $code|$code SEPARATOR $it|with $it tracking')
  );
}

function inText(doc: Document, context: Context): Draft[] {
  const mentions = mentionsOf(doc, /TodoWrite\b(?<=\b.{9})/g).filter(
    (mention) =>
      stanceOf(mention) !== 'ban' && !surroundingsOf(mention).some((near) => textOf(doc, near).includes('TaskCreate')),
  );
  const isPlain = (mention: Mention): boolean => isStep(mention) || STEP.test(lineAround(doc, mention.start));
  const failing = failingAmong(doc, mentions.filter(isOrder), isPlain);
  return mentions.map((mention) => {
    const effect = failing.has(mention) ? 'this step fails' : 'this text is out of date';
    return foundInProse(
      mention,
      context,
      failing.has(mention) ? 'error' : 'stale',
      `${CAUSE}, so ${effect}. ${REMEDY}`,
    );
  });
}

export const todoWrite: Transform = {
  id: 'todo-write',
  release: VARIABLES.taskTools.since,
  title: 'TodoWrite is not offered to current models',
  explanation: `${REMEDY} Its successors take one task at a time, so it is only reported.`,
  example: {
    before: 'Track each step with the TodoWrite tool.',
    after: 'Track each step in a checklist in your reply.',
  },
  triggers: ['TodoWrite'],
  triggersAnywhere: SDK,
  facts: [
    'TodoWrite is not offered to current models. If the plugin or project uses TaskCreate and TaskUpdate elsewhere, use those, with one call for each task. Otherwise have Claude keep the same list as a checklist in its replies, which needs no tool. Keep every item of the list.',
  ],
  find(doc, context) {
    if (!doc.text.includes('TodoWrite') || hasTodoWrite(doc, context)) return [];
    const matchers = entriesNamed(doc, ['TodoWrite']).filter(({ list }) => list.purpose === 'matcher');
    const setsItself = doc.kind !== 'markdown' && doc.text.includes(VARIABLES.taskTools.name);
    const isMendedHook = doc.role === 'live' && isScript(doc) && holdsName(doc, 'TaskUpdate');
    const hasOtherTests = doc.role === 'live' && /["'|](?:Bash|Edit|Write|Read)["'|)]/.test(doc.text);
    const needsNoParser = setsItself || isMendedHook || (hasOtherTests && context.failuresOnly);
    return [
      ...inText(doc, context),
      ...matchers.map(({ list, entry }) =>
        found(
          entry,
          list.entries.length === 1 ? 'silent' : 'stale',
          `${CAUSE}, so this hook never fires for it. Match TaskCreate and TaskUpdate, with ${VARIABLES.taskTools.name}=1.`,
        ),
      ),
      ...(needsNoParser ? [] : toolNameTests(doc, 'TodoWrite')).map((test) =>
        found(
          test,
          hasOtherTests ? 'stale' : 'silent',
          `${CAUSE}, so this test is never true. Set ${VARIABLES.taskTools.name}=1, and test for TaskCreate and TaskUpdate.`,
        ),
      ),
    ];
  },
};
