import assert from 'node:assert/strict';

export const NO_SUCH_TOOL = /No such tool available/;

export const familyOf = (agent) => agent && /haiku|sonnet|opus|fable/.exec(agent.model)[0];

export function refused(call, reason) {
  assert.match(call.result ?? 'no result', reason);
  assert(call.isError, `${call.name} was no error: ${call.result}`);
}

/** SendMessage reports some failures only inside its result. */
export function worked(call, result = /(?:)/) {
  assert(call.isError === false && !/"success":\s*false/.test(call.result), `${call.name} failed: ${call.result}`);
  assert.match(call.result, result);
}

export function loadedQuietly({ lead, stderr }) {
  assert.equal(stderr, '');
  assert(lead, 'the session sent no request');
}

export const offered = (agent, tool) => assert(agent.tools.includes(tool), `${tool} is not among ${agent.tools}`);

export const notOffered = (agent, tool) => assert(!agent.tools.includes(tool), `${tool} is offered`);

/** Something is false with the old files and true with the new. */
export const onlyAfter = (reports, test) =>
  assert.deepEqual(
    reports.map((one) => Boolean(test(one))),
    [false, true],
  );
