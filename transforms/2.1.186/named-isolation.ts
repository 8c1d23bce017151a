import { anyWordOf } from '../../src/prose/language.js';
import { anySays, says, surroundingsOf } from '../../src/prose/sentence.js';
import { stanceOf } from '../../src/prose/stance.js';
import { argumentOf, callAround } from '../../src/syntax/calls.js';
import { SPAWN, spawnsWith } from '../common/calls.js';
import { type Document, found, oncePer, type Transform } from '../common/kit.js';
import { foundInProse, mentionsOf } from '../common/prose.js';

const MESSAGE =
  'With `isolation`, this spawn is a plain subagent and not a teammate. Remove `isolation` for a teammate, or `name` for a subagent in a worktree.';

const expectsTeammates = oncePer(
  (doc: Document): boolean =>
    doc.text.includes('isolation') &&
    (anyWordOf('TEAMMATE').test(doc.text) || /team_name|TeamCreate|shutdown_request/.test(doc.text)),
);

export const namedIsolation: Transform = {
  id: 'named-isolation',
  release: '2.1.186',
  title: 'A named spawn with `isolation` is no teammate',
  explanation:
    'It used to be a teammate that worked in the main checkout. Now it is a plain subagent in a worktree, outside the team and its task list. Only the author knows which of the two matters, so it is reported, in files that speak of teammates.',
  example: {
    before: 'Spawn a teammate: Agent(name: "api", isolation: "worktree", prompt: "Build it")',
    after: 'Spawn a teammate: Agent(name: "api", prompt: "Build it")',
  },
  triggers: [...SPAWN, '`isolation'],
  facts: [
    'A spawn with `isolation` is a plain subagent in a worktree, never a teammate. For a teammate in a worktree, leave `isolation` out and tell it in its prompt which worktree to work in.',
  ],
  find(doc, context) {
    if (!expectsTeammates(doc)) return [];
    const inCalls = spawnsWith(doc, 'isolation').filter(({ call }) => argumentOf(call, 'name'));
    const inSentences = mentionsOf(doc, /isolation(?<=`isolation)(?=[:=] ?"?worktree)/g).filter(
      (mention) =>
        !callAround(doc, mention.start) &&
        stanceOf(mention) === 'order' &&
        says(mention.sentence, 'SPAWN') &&
        anySays(surroundingsOf(mention), 'TEAMMATE') &&
        !says(mention.sentence, 'subagent|subagents|NOT'),
    );
    return [
      ...inCalls.map(({ arg }) => found(arg, 'silent', MESSAGE)),
      ...inSentences.map((mention) => foundInProse(mention, context, 'silent', MESSAGE)),
    ];
  },
};
