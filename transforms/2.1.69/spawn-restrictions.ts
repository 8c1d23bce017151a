import { scalarOf } from '../../src/syntax/frontmatter.js';
import { modeOf } from '../common/agents.js';
import { definitionOf, dropArgument, spawnsWith } from '../common/calls.js';
import { found, type Transform, textOf } from '../common/kit.js';

const FOR_TEAMMATE = '`max_turns` is ignored, and a teammate has no such limit. State it in the prompt.';
const REPEATED = '`max_turns` is ignored, and the definition sets the same limit. Remove it.';
const TURNS =
  "`max_turns` is ignored, so the agent runs past this limit. Move it to `maxTurns` in the agent's definition.";
const TOOLS =
  "`allowed_tools` is ignored, so the agent is not held to this list. Move it to `tools` in the agent's definition.";
const DENIED = "A spawn takes no `disallowedTools`, so the agent keeps these tools. Move it to the agent's definition.";

export const spawnRestrictions: Transform = {
  id: 'spawn-restrictions',
  release: '2.1.69',
  title: '`max_turns` and `allowed_tools` on a spawn are ignored',
  explanation:
    'The agent runs without the limit. Both now belong in its definition, as `maxTurns` and `tools`, where they bind every caller, so they are reported. So is `disallowedTools` on a call. An argument that repeats the definition is removed.',
  example: {
    before: 'Agent(subagent_type: "scout", max_turns: 10, prompt: "Map the repo")',
    after: 'Agent(subagent_type: "scout", prompt: "Map the repo")   # with `maxTurns: 10` in agents/scout.md',
  },
  triggers: ['max_turns', 'allowed_tools', 'disallowedTools'],
  facts: [
    "`max_turns`, `allowed_tools` and `disallowedTools` on a spawn are ignored. Only `maxTurns`, `tools` and `disallowedTools` in an agent's definition enforce them, and `maxTurns` not for a teammate. Where the spawn has a `prompt`, remove the argument and state the limit in the prompt, so that the agent still keeps to it.",
  ],
  find: (doc, context) => [
    ...spawnsWith(doc, 'max_turns').map(({ call, arg }) => {
      if (modeOf(call) === 'teammate') return found(arg, 'silent', FOR_TEAMMATE);
      const definition = definitionOf(doc, call, context);
      const isDefined = definition && arg.value && scalarOf(definition, 'maxTurns')?.text === textOf(doc, arg.value);
      return isDefined
        ? found(arg, 'stale', REPEATED, dropArgument(doc, call, arg, true))
        : found(arg, 'silent', TURNS);
    }),
    ...spawnsWith(doc, 'allowed_tools').map(({ arg }) => found(arg, 'silent', TOOLS)),
    ...spawnsWith(doc, 'disallowedTools').map(({ arg }) => found(arg, 'silent', DENIED)),
  ],
};
