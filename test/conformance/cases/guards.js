// Checks that the cases keep up with the product.

import assert from 'node:assert/strict';
import { transforms } from '../../../dist/library/index.js';
import { internals } from '../harness/internals.js';

/** Rules whose own cases show all of their facts. */
const FACTS_IN_OWN_CASES = [
  ...['agent-type', 'allowed-prompts', 'hook-variables', 'model-override', 'outdated-claims', 'slash-command'],
  ...['task-tool', 'teammate-mode', 'teammate-variables', 'todo-write'],
  ...['compat-note', 'lead-delegate', 'name-demanded', 'task-list-tools', 'teams-off'],
];

const guard = (name, shows, missing) => ({
  name: `coverage/${name}`,
  kind: 'guard',
  shows,
  run: () => assert.deepEqual(missing(), []),
});

export function guardsOver(cases) {
  const lacks = (name) => !cases.some((one) => one.name === name);
  const { TEAM_FACTS } = internals;
  const hasOwnFacts = ({ facts = [] }) => facts.some((fact) => !Object.values(TEAM_FACTS).includes(fact));
  return [
    guard('rules', 'Each rule has a case', () =>
      transforms.map(({ id }) => id).filter((id) => !cases.some(({ transform }) => transform === id)),
    ),
    guard('facts', 'Each team fact has its `recipe/` case, and each rule with other facts has a case for them', () =>
      [
        ...Object.keys(TEAM_FACTS).map((key) => `recipe/${key}`),
        ...transforms
          .filter((rule) => hasOwnFacts(rule) && !FACTS_IN_OWN_CASES.includes(rule.id))
          .map(({ id }) => `fact/${id}`),
      ].filter(lacks),
    ),
  ];
}
