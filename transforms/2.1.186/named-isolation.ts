import { argumentOf } from '../../src/syntax/calls.js';
import { SPAWN, spawnsWith } from '../shared/calls.js';
import { type Document, hit, oncePer, type Transform } from '../shared/kit.js';

const expectsTeammates = oncePer((doc: Document): boolean =>
  /[Tt]eammate|team_name|TeamCreate|shutdown_request/.test(doc.text),
);

export const namedIsolation: Transform = {
  id: 'named-isolation',
  release: '2.1.186',
  title: 'A named spawn with `isolation` is no teammate',
  explanation:
    'It used to be a teammate that worked in the main checkout. Now it is a plain subagent in a worktree, outside the team and its task list. Only the author knows which of the two matters, so it is reported, in files that speak of teammates.',
  example: {
    before: 'Agent(name: "api", isolation: "worktree", prompt: "Build it")',
    after: 'Agent(name: "api", prompt: "Build it")',
  },
  triggers: SPAWN,
  find: (doc) =>
    spawnsWith(doc, 'isolation')
      .filter(({ call }) => argumentOf(call, 'name') && expectsTeammates(doc))
      .map(({ arg }) =>
        hit(
          arg,
          'silent',
          'With `isolation`, this spawn is a plain subagent and not a teammate. Drop `isolation` for a teammate, or `name` for a subagent in a worktree.',
        ),
      ),
};
