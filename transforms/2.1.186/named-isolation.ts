import { anyWordOf } from '../../src/prose/language.js';
import type { Mention } from '../../src/prose/sentence.js';
import { argumentOf, callAround } from '../../src/syntax/calls.js';
import { spawnsWith } from '../common/calls.js';
import { type Context, found, type Transform } from '../common/kit.js';
import {
  failingOnce,
  isInTeamWorkflow,
  isOrdered,
  isRuledOut,
  phrasesOf,
  sentenceTextOf,
  textAround,
} from '../common/orders.js';

const MESSAGE =
  'With `isolation`, this spawn is a plain subagent and not a teammate. Remove `isolation` for a teammate, or `name` for a subagent in a worktree.';

/** The text is about subagents or a definition's field, or knows of the effect. */
const NOT_A_TEAMMATES =
  /sub-?agent(?!_type)|サブエージェント|서브 ?에이전트|子代理|frontmatter|definition|定義|\b(?:no|not|omit|without|may)\b/i;

function isForTeammates(phrase: Mention, context: Context): boolean {
  const { doc } = phrase.sentence;
  const isInWholeCall = (callAround(doc, phrase.start)?.args.length ?? 0) > 1;
  if (isInWholeCall || !isOrdered(phrase) || isRuledOut(phrase) || NOT_A_TEAMMATES.test(sentenceTextOf(phrase)))
    return false;
  const isNamed = /`name\b|\bnamed\b/.test(sentenceTextOf(phrase)) && isInTeamWorkflow(doc, context);
  return isNamed || anyWordOf('TEAMMATE').test(textAround(phrase));
}

export const namedIsolation: Transform = {
  id: 'named-isolation',
  release: '2.1.186',
  title: 'A named spawn with `isolation` is no teammate',
  explanation:
    'It is now a plain subagent in a worktree. Only the author knows whether the team or the worktree matters, so it is reported.',
  example: {
    before: 'Spawn a teammate: Agent(name: "api", isolation: "worktree", prompt: "Build it")',
    after: 'Spawn a teammate: Agent(name: "api", prompt: "Build it")',
  },
  triggers: ['isolation:', 'isolation=', 'isolation =', 'isolation`', 'isolation"'],
  facts: [
    'A spawn with `isolation` is a plain subagent in a worktree, never a teammate. For a teammate in a worktree, leave `isolation` out and tell it in its prompt which worktree to work in.',
  ],
  find(doc, context) {
    if (!doc.text.includes('isolation')) return [];
    const inCalls = spawnsWith(doc, 'isolation').filter(
      ({ call }) => argumentOf(call, 'name') && (argumentOf(call, 'team_name') || isInTeamWorkflow(doc, context)),
    );
    const inSentences = phrasesOf(doc, /isolation(?=`?(?: ?[:=] ?| set to | ?を ?)[`"']*worktree)/g).filter((phrase) =>
      isForTeammates(phrase, context),
    );
    return [
      ...inCalls.map(({ arg }) => found(arg, 'silent', MESSAGE)),
      ...failingOnce(
        doc,
        context,
        inSentences.map((phrase) => found(phrase, 'silent', MESSAGE)),
      ),
    ];
  },
};
