import { setTimeout as sleep } from 'node:timers/promises';
import { waitFor } from './wait.js';

const said = (text) => ({ content: [{ type: 'text', text }] });
const END_OF_TURN = said('Done.');
const ROLE_MARK = /<<role ([\w-]+)>>/;
const PATIENCE_MS = 20_000;

function textOf(content = []) {
  if (typeof content === 'string') return content;
  return content.map((block) => block.text ?? block.tool_name ?? textOf(block.content)).join('\n');
}

const textOfAll = (messages) => messages.map(({ content }) => textOf(content)).join('\n');

/** A child is known by the mark in its first prompt. Without one it is the lead, or a side request such as a title. */
function roleOf({ messages, tools }, leadHears) {
  const firstReply = messages.findIndex(({ role }) => role === 'assistant');
  const opening = textOfAll(firstReply < 0 ? messages : messages.slice(0, firstReply));
  const role = leadHears && opening.includes(leadHears) ? 'lead' : ROLE_MARK.exec(opening)?.[1];
  return { role: role === 'lead' && !tools?.length ? undefined : role, opening };
}

/**
 * Plays the model for the lead and each child. `scripts` maps a role to its steps:
 * - `{ name, input }` calls a tool, and an array of them calls all in one turn;
 * - `{ says: text }` ends the turn, so the next step waits until something wakes the agent;
 * - `{ fails: status }` refuses this request and every later one;
 * - `{ awaits: role }` holds the reply until that role has started and run out of steps;
 * - `{ hears: pattern }` ends turns until a message matches; its first group then stands for `$HEARD` in inputs;
 * - `{ pause: ms }` holds the reply.
 */
export function scriptedModel(scripts, leadHears) {
  const agents = {};
  const openCalls = new Map();
  const progress = {};
  let callCount = 0;
  const isDone = (role) => Boolean(progress[role]?.done);

  function record(role, opening, { model, system, tools = [], messages }) {
    agents[role] ??= { calls: [], requests: 0 };
    // A teammate in a pane also asks for a title, with no tools, and that may come first.
    if (tools.length === 0 && (agents[role].tools?.length || scripts[role])) return false;
    Object.assign(agents[role], {
      model,
      requests: agents[role].requests + 1,
      isTeammate: opening.includes('<teammate-message'),
      tools: tools.map(({ name }) => name),
      agentParameters: Object.keys(tools.find(({ name }) => name === 'Agent')?.input_schema.properties ?? {}),
      instructions: [textOf(system), ...tools.map(({ description }) => description)].join('\n'),
      heard: textOfAll(messages.filter((message) => message.role !== 'assistant')),
      cacheTtl: [system].flat().findLast((block) => block?.cache_control)?.cache_control.ttl,
    });
    for (const block of messages.flatMap(({ content }) => content)) {
      const call = openCalls.get(block.tool_use_id);
      if (call) Object.assign(call, { result: textOf(block.content), isError: Boolean(block.is_error) });
    }
    return true;
  }

  function callTool(role, { name, input = {} }) {
    const id = `toolu_${++callCount}`;
    const call = { name, input: JSON.parse(JSON.stringify(input).replaceAll('$HEARD', progress[role].captured)) };
    openCalls.set(id, call);
    agents[role].calls.push(call);
    return { type: 'tool_use', id, name, input: call.input };
  }

  function hasHeard(role, pattern) {
    const match = new RegExp(pattern).exec(agents[role].heard);
    if (match) progress[role].captured = match[1];
    return match !== null;
  }

  /** The reply, or nothing after a step that only waits. */
  async function playNextStep(role) {
    const own = progress[role];
    const [step] = own.steps;
    if (step.fails) return { status: step.fails };
    if (step.hears && !hasHeard(role, step.hears)) return END_OF_TURN;
    own.steps.shift();
    if (step.name || Array.isArray(step)) return { content: [step].flat().map((one) => callTool(role, one)) };
    if (step.says) {
      own.done = own.steps.length === 0;
      return said(step.says);
    }
    if (step.awaits) await waitFor(() => isDone(step.awaits), PATIENCE_MS);
    if (step.pause) await sleep(step.pause);
  }

  async function answer(request) {
    const { role, opening } = roleOf(request, leadHears);
    if (!role || !record(role, opening, request)) return END_OF_TURN;
    progress[role] ??= { steps: [...(scripts[role] ?? [])] };
    const own = progress[role];
    while (own.steps.length > 0) {
      const reply = await playNextStep(role);
      if (reply) return reply;
    }
    own.done = true;
    return END_OF_TURN;
  }

  return { answer, agents, isDone };
}
