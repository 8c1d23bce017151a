import { textBefore } from '../../src/model/lines.js';
import { applySplices, toSplices } from '../../src/model/splices.js';
import { argumentOf, literalText } from '../../src/syntax/calls.js';
import { SPAWN, spawnsWith } from '../common/calls.js';
import { found, remove, replace, review, type Transform } from '../common/kit.js';

const MESSAGE =
  '`resume` is ignored, so this starts a fresh agent with no memory. SendMessage to its id resumes it, in the background.';

export const spawnResume: Transform = {
  id: 'spawn-resume',
  release: '2.1.77',
  title: '`resume` on a spawn is ignored: SendMessage resumes an agent',
  explanation:
    'The call starts a fresh agent. It becomes a `SendMessage` to the same id after review, as the agent then resumes in the background.',
  example: { before: 'Agent(resume: agentId, prompt: "Go on")', after: 'SendMessage(to: agentId, message: "Go on")' },
  triggers: SPAWN,
  facts: [
    '`resume` on a spawn is ignored. `SendMessage({ to: "<agent id>", message })` resumes a finished agent, in the background.',
  ],
  find: (doc) =>
    spawnsWith(doc, 'resume').map(({ call, arg }) => {
      const prompt = argumentOf(call, 'prompt');
      const isResultUsed = /(?:=|\bawait|\breturn) *$/.test(textBefore(doc, call.start));
      // An id is known only at run time, so a phrase such as "checkout-flow" is the author's own key.
      const isOwnKey = /^(?!.*(?:agent|id\b))[a-z]+(?:[_-][a-z]+)+$/i.test(literalText(doc, call, 'resume') ?? '');
      const isPlain = call.closed && !call.hasComments && !isResultUsed && !isOwnKey;
      if (!isPlain || !call.name || !arg.keyRange || !prompt?.keyRange || !prompt.value)
        return found(arg, 'silent', MESSAGE);
      const others = call.args
        .filter((other) => other !== arg && other !== prompt)
        .map((other) => remove(other, call.args));
      const edits = [
        replace(call.name, 'SendMessage'),
        replace(arg.keyRange, 'to'),
        replace(prompt.keyRange, 'message'),
        ...others,
      ];
      // One edit over the whole call goes ahead of what other transforms would do to the spawn that it was.
      const splices = toSplices(doc, edits);
      const whole = { start: call.start, end: Math.max(call.end, splices.at(-1)?.end ?? 0) };
      return found(arg, 'silent', MESSAGE, review(replace(whole, applySplices(doc.text, splices, whole))));
    }),
};
