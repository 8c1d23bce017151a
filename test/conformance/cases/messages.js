import assert from 'node:assert/strict';
import { isDeepStrictEqual } from 'node:util';
import { refused, worked } from '../harness/expect.js';
import { session } from '../harness/session.js';
import { agentCall, call, commandCalls, spawned, TEAM_SESSION, teammate } from '../harness/steps.js';
import { fixed } from '../harness/transform-case.js';

const SPAWN = teammate('w');
const isForLead = ({ now }) => now.input.to === 'team-lead';
const isApproval = ({ input: { message } }) => message.type === 'shutdown_response' && message.approve;

/** The fixture's request ids are made up; a response has to carry the real one. */
const answering = ({ name, input }) =>
  call(name, input.message.request_id ? { ...input, message: { ...input.message, request_id: '$HEARD' } } : input);

async function oldShapesFail(pairs, leftAlone) {
  const { lead, agents } = await session({
    ...TEAM_SESSION,
    steps: [SPAWN, { awaits: 'w' }, ...pairs.filter((pair) => !isForLead(pair)).map(({ old }) => old), ...leftAlone],
    children: { w: pairs.filter(isForLead).map(({ old }) => old) },
  });
  const made = [...lead.calls.slice(1), ...agents.w.calls];
  assert.equal(made.length, pairs.length + leftAlone.length);
  for (const one of made) {
    const { to, type } = one.input;
    // The one shape that fails in silence: it arrives as plain text, and asks for no shutdown.
    if (to && type) worked(one, /Message sent to w's inbox/);
    else if (to === 'lead') assert.match(one.result, /"success":false/);
    else refused(one, /`to` is missing|No such tool|bare teammate name|no longer supported/);
  }
}

async function newShapesWork(pairs) {
  const toWorker = pairs.filter((pair) => !isForLead(pair)).map(({ now }) => now);
  const toLead = pairs.filter(isForLead).map(({ now }) => answering(now));
  // An approval ends the teammate, so only one can be sent, and last.
  const [approval, ...otherApprovals] = toLead.filter(isApproval);
  for (const other of otherApprovals) assert.deepEqual(other, approval);
  const { lead, agents } = await session({
    ...TEAM_SESSION,
    steps: [
      SPAWN,
      ...toWorker,
      call('SendMessage', { to: 'w', message: 'Over to you' }),
      { hears: 'shutdown_approved' },
    ],
    children: {
      w: [
        { hears: 'Over to you' },
        { hears: '"requestId":"(shutdown.+?)"' },
        ...toLead.filter((one) => !isApproval(one)),
        approval,
      ],
    },
  });
  for (const one of [...lead.calls, ...agents.w.calls.slice(0, -1)])
    worked(one, one.input.message?.type === 'shutdown_request' ? /Shutdown request sent/ : undefined);
  for (const [calls, receiver] of [
    [toWorker, agents.w],
    [toLead, lead],
  ]) {
    const texts = calls.flatMap(({ input: { message } }) => (message.type ? (message.reason ?? []) : message));
    for (const text of texts) assert(receiver.heard.includes(text), `"${text}" did not arrive`);
  }
}

export const messageCases = [
  fixed(
    'send-message/shapes',
    'Each old shape fails or arrives as plain text. The new ones are accepted, their texts and reasons arrive, and a shutdown completes',
    async ({ before, after }) => {
      // The unnamed calls at the end are left out: the scanner knows them only by their old keys.
      const originals = commandCalls(before);
      const pairs = commandCalls(after).map((now, index) => ({ old: originals[index], now }));
      const changed = pairs.filter(({ old, now }) => !isDeepStrictEqual(old, now));
      await oldShapesFail(
        changed,
        pairs.filter((pair) => !changed.includes(pair)).map(({ old }) => old),
      );
      await newShapesWork(changed);
    },
  ),

  fixed(
    'spawn-resume/call',
    '`resume` starts a fresh agent; the `SendMessage` reaches the earlier one',
    async ({ before, after }) => {
      const first = spawned(agentCall({ name: 'scout', prompt: 'First errand' }), 'scout');
      const old = await session({ steps: [...first, ...spawned(commandCalls(before)[0], 'fresh')] });
      assert.doesNotMatch(old.agents.fresh.heard, /First errand/);
      const [message] = commandCalls(after);
      const now = await session({ steps: [...first, message] });
      worked(now.lead.calls[1]);
      assert.match(now.agents.scout.heard, new RegExp(`First errand[\\s\\S]+\\n${message.input.message}\\n`));
    },
  ),
];
