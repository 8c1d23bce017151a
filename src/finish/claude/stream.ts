import { parse } from 'jsonc-parser';
import { SERVER_NAME } from './isolation.js';

const PREFIX = `mcp__${SERVER_NAME}__`;

export const OVER_BUDGET = 'the budget is used up. Run this again, or raise --max-budget-usd';

/** What `--output-format stream-json` has told of one call so far. */
export interface Transcript {
  steps: number;
  /** Tool calls with no result yet, by id. Those that a stop cuts off were paid for all the same. */
  readonly unanswered: Map<string, { name: string; input: unknown }>;
  stderr: string;
  /** Why we stopped it. */
  fault?: string;
  result?: Readonly<Record<string, unknown> & { total_cost_usd?: number }>;
}

/** Claude Code reports success also when the model had none of our tools. */
function faultIn(tools: readonly string[]): string | undefined {
  const foreign = tools.find((name) => !name.startsWith(PREFIX));
  if (foreign) return `Claude Code offered the model a tool that is not ours (${foreign})`;
  if (tools.includes(`${PREFIX}edit`)) return undefined;
  return `Claude Code did not load our tools. Your settings may deny the MCP server "${SERVER_NAME}"`;
}

/** Takes in one line. Returns a reason to stop the call, if there is one. */
export function follow(transcript: Transcript, line: string): string | undefined {
  const event = Object(parse(line));
  if (event.type === 'result') transcript.result = event;
  for (const block of [event.message?.content ?? []].flat()) {
    if (block.type === 'tool_result') transcript.unanswered.delete(block.tool_use_id);
    if (block.type !== 'tool_use') continue;
    transcript.steps++;
    transcript.unanswered.set(block.id, { name: block.name.replace(PREFIX, ''), input: block.input });
  }
  if (event.subtype === 'permission_denied') return 'a rule in your settings denies one of our tools';
  return event.subtype === 'init' ? faultIn(event.tools ?? []) : undefined;
}

const firstLineOf = (text: unknown = ''): string =>
  String(text)
    .trim()
    .replace(/\.?(?:\n.*)?$/s, '')
    .slice(0, 300);

function remedyFor(status: number, cause: string): string {
  if (/unknown option/.test(cause)) return 'Run `claude update`';
  if (/enterprise MCP/i.test(cause)) return 'Only your administrator can add MCP servers here';
  if (/not logged in/i.test(cause)) return 'Run `claude auth login`';
  if (status === 401 || status === 403) return 'Check your key or login';
  if (status === 404) return 'Choose another --model';
  return status === 429 || status >= 500 ? 'Try again later' : 'Check that `claude -p hello` works';
}

/** The cause, in Claude Code's own words, and the remedy. */
export function failureOf({ fault, result, stderr }: Transcript): string | undefined {
  if (fault) return fault;
  if (result?.subtype === 'error_max_budget_usd') return OVER_BUDGET;
  if (result?.subtype === 'error_max_turns') return 'it reached the limit on turns. Raise --max-turns';
  if (result?.subtype === 'success' && !result.is_error) return undefined;
  const cause = firstLineOf(result?.result ?? result?.errors ?? stderr) || 'no result';
  return `claude failed (${cause}). ${remedyFor(Number(result?.api_error_status), cause)}`;
}
