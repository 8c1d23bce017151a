import { FORMER_VARIABLES, type FormerVariableName } from '../../src/catalogue/variables.js';
import type { Transform } from '../common/kit.js';
import { formerVariableFindings } from '../common/variables.js';
import { byRule, describe } from './describe.js';

const TREATMENT =
  'A variable is renamed or removed where it is set, unless something in the project reads it. Give `--to` if older releases are in use.';

export const VARIABLE_TRANSFORMS = byRule(Object.values(FORMER_VARIABLES)).map((formers): Transform => {
  const [{ name, successor }] = formers;
  const names = formers.map((former) => former.name as FormerVariableName);
  // Without the prefix, a name may be the application's own.
  const unmistakable = names.filter((name) => name.startsWith('CLAUDE_'));
  return {
    ...describe('Variables', formers, TREATMENT),
    example: {
      before: `"env": { "${name}": "1", "CI": "1" }`,
      after: `"env": { ${successor ? `"${successor}": "1", ` : ''}"CI": "1" }`,
    },
    triggers: [],
    triggersAnywhere: names,
    find: (doc, context) =>
      (doc.role === 'other' ? unmistakable : names).flatMap((name) => formerVariableFindings(doc, name, context)),
  };
});
