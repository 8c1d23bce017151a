import { queriesOf } from '../../src/syntax/queries.js';
import { usesSdk } from '../../src/syntax/sdk.js';
import {
  compiler,
  keyOfMember,
  memberOf,
  spanOf,
  unwrapped,
  valueOfMember,
  variablesOf,
} from '../../src/syntax/typescript.js';
import { SDK_PACKAGE } from '../common/calls.js';
import { commaBefore } from '../common/comma.js';
import { found, insert, review, type Transform } from '../common/kit.js';

const IMPORT = 'import { query } from "@anthropic-ai/claude-agent-sdk";\n';
const MESSAGE =
  '`env` replaces the whole environment, so Claude Code starts without PATH and your other variables. Spread `process.env` first, or pass PATH if the isolation is meant.';

export const sdkEnv: Transform = {
  id: 'sdk-env',
  release: '2.1.113',
  title: "The Agent SDK's `env` replaces the environment",
  explanation: MESSAGE,
  example: {
    before: `${IMPORT}query({ prompt, options: { env: { CI: "1" } } });`,
    after: `${IMPORT}query({ prompt, options: { env: { ...process.env, CI: "1" } } });`,
  },
  triggers: [],
  triggersAnywhere: [SDK_PACKAGE],
  find(doc) {
    if (doc.kind !== 'script' || !usesSdk(doc) || !/(?<!\.)\benv["']?\s*[:,}]/.test(doc.text)) return [];
    const { isIdentifier, isObjectLiteralExpression } = compiler();
    return [...new Set(queriesOf(doc).map(({ options }) => options && memberOf(options, 'env')))].flatMap((member) => {
      const given = valueOfMember(member);
      const variable = given && isIdentifier(given) ? variablesOf(doc).get(given.text) : undefined;
      const env = variable?.uses.length === 1 ? unwrapped(variable.value) : given;
      const members = env && isObjectLiteralExpression(env) ? env.properties : [];
      const start = members[0]?.getStart();
      if (!member?.name || !start || members.some((one) => (keyOfMember(one) ?? 'PATH') === 'PATH')) return [];
      const fix = review(insert(start, `...process.env${commaBefore(doc, start)}`));
      return [found(spanOf(member.name), 'silent', MESSAGE, fix)];
    });
  },
};
