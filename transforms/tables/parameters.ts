import { argumentOf, callsOf } from '../../src/syntax/calls.js';
import { dropArgument } from '../common/calls.js';
import { found, type Impact, type Transform, textOf } from '../common/kit.js';

interface Row extends Pick<Transform, 'id' | 'release' | 'title' | 'explanation' | 'example'> {
  readonly tool: string;
  readonly parameter: string;
  readonly message: string;
  /** Matches the values whose loss changes behaviour. Removing those needs review. */
  readonly mattered?: RegExp;
}

const ROWS: readonly Row[] = [
  {
    id: 'allowed-prompts',
    release: '2.1.205',
    tool: 'ExitPlanMode',
    parameter: 'allowedPrompts',
    message: '`allowedPrompts` is ignored, so leaving plan mode approves nothing in advance. Remove it.',
    title: 'ExitPlanMode ignores `allowedPrompts`',
    explanation: 'The argument is removed from calls. Permission rules are the way to approve commands in advance.',
    example: {
      before: 'ExitPlanMode({ allowedPrompts: [{ tool: "Bash", prompt: "run tests" }] })',
      after: 'ExitPlanMode({})',
    },
  },
  {
    id: 'monitor-persistent',
    release: '2.1.271',
    tool: 'Monitor',
    parameter: 'persistent',
    mattered: /^(?!false$)/i,
    message:
      '`persistent` is ignored, so the monitor expires, by default after 5 minutes. Remove it, and start the monitor again when it expires.',
    title: 'Monitor ignores `persistent`',
    explanation:
      'Every monitor expires: after 5 minutes by default, and 30 at most. Removing `persistent: true` needs review, as the instructions around it may count on a monitor that lasts.',
    example: {
      before: 'Monitor(command: "tail -f app.log", persistent: true)',
      after: 'Monitor(command: "tail -f app.log")',
    },
  },
];

export const PARAMETER_TRANSFORMS: readonly Transform[] = ROWS.map(
  ({ tool, parameter, message, mattered, ...row }) => ({
    ...row,
    triggers: [`${tool}(`],
    facts: [`${tool}: ${message}`],
    find: (doc) =>
      callsOf(doc).flatMap((call) => {
        const arg = call.tool === tool ? argumentOf(call, parameter) : undefined;
        if (!arg) return [];
        const impact: Impact = mattered?.test(textOf(doc, arg.value ?? arg)) ? 'silent' : 'stale';
        return [found(arg, impact, message, dropArgument(doc, call, arg, impact === 'stale'))];
      }),
  }),
);
