import { lineAround } from '../../src/model/lines.js';
import { FORKS_OFF, hasForksOff } from '../common/foreground.js';
import { type HookUse, usesInHooks } from '../common/hook-code.js';
import { found, type Transform } from '../common/kit.js';

/** As a field that is read, and not as a word of a message or a key that is written. */
const READ = /(?<=[.'"])run_in_background\b(?!\\?["']?(?:: [^*?]|\]? ?=[^=]))|run_in_background(?=.*\} = )/;
const REFUSES = /exit\W{1,2}2|return 2|exitCode = 2|["'](?:deny|block)\b/i;
/** E.g. `=== false`, which a missing field passes. */
const PASSES_IF_MISSING = /background\W{0,4}(?:(?:===?|is) false|(?:,|\?\?) true)/i;

const MESSAGE = `In an interactive session a hook never sees \`run_in_background\`, so every spawn looks like a foreground one. They all run in the background: remove the test, or set ${FORKS_OFF}.`;

/** Bash has the field too, so a hook for more tools counts only if it names the spawn. */
const isOnSpawns = ({ groups, code }: HookUse): boolean =>
  groups.some(({ event, matcher }) => {
    const tools: string = matcher?.value ?? '';
    if (event !== 'PreToolUse' || !/Agent|Task\b|^\.?\*?$/.test(tools)) return false;
    return (
      /^\W*(?:(?:Agent|Task)\W*)+$/.test(tools) ||
      /["'|=] ?(?:Agent|Task)\b|\b(?:Agent|Task)\)|subagent_type/.test(code)
    );
  });

export const backgroundHook: Transform = {
  id: 'background-hook',
  release: '2.1.232',
  title: "A hook no longer sees a spawn's `run_in_background`",
  explanation: MESSAGE,
  example: { before: 'jq -e .tool_input.run_in_background || exit 2', after: 'exit 0' },
  triggers: ['run_in_background'],
  find(doc, context) {
    const read = usesInHooks(doc, READ, context).find(isOnSpawns);
    if (!read || hasForksOff(doc, context)) return [];
    const decides = REFUSES.test(read.code) && !PASSES_IF_MISSING.test(lineAround(doc, read.start));
    return [found(read, decides ? 'silent' : 'stale', MESSAGE)];
  },
};
