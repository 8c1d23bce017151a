import { session } from './session.js';

const REQUEST = JSON.stringify({ type: 'control_request', request_id: '1', request: { subtype: 'get_settings' } });
const ASK = 'echo "$1" | claude -p --input-format stream-json --output-format stream-json --verbose';

/** The settings in force, as the release reports them. Some invalid values are dropped with no warning. */
export async function effectiveSettings({ files, homeFiles }) {
  const { stdout } = await session({ files, homeFiles, command: ['sh', '-c', ASK, 'sh', REQUEST] });
  const answer = stdout.split('\n').find((line) => line.includes('"control_response"'));
  return JSON.parse(answer).response.response.effective;
}
