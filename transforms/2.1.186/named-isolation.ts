import { anyWordOf } from '../../src/prose/language.js';
import { anySays, says, surroundingsOf } from '../../src/prose/sentence.js';
import { stanceOf } from '../../src/prose/stance.js';
import { argumentOf, callAround } from '../../src/syntax/calls.js';
import { SPAWN, spawnsWith } from '../common/calls.js';
import { found, type Transform } from '../common/kit.js';
import { foundInProse, mentionsOf } from '../common/prose.js';

const MESSAGE =
  'With `isolation`, this spawn is a plain subagent and not a teammate. Remove `isolation` for a teammate, or `name` for a subagent in a worktree.';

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
  triggers: [...SPAWN, '`isolation'],
  facts: [
    'A spawn with `isolation` is a plain subagent in a worktree, never a teammate. For a teammate in a worktree, leave `isolation` out and tell it in its prompt which worktree to work in.',
  ],
  find(doc, context) {
    if (!doc.text.includes('isolation')) return [];
    const expectsTeammates =
      anyWordOf('TEAMMATE').test(doc.text) || /team_name|TeamCreate|shutdown_request/.test(doc.text);
    if (!expectsTeammates) return [];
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
