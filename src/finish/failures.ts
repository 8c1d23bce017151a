/** How a run of `claude` ended. */
export interface Ended {
  readonly stdout: string;
  readonly stderr: string;
  /** Why it could not be started. */
  readonly unstarted?: string;
  /** The time limit that it passed, in seconds. */
  readonly lateBy?: number;
}

type Result = Readonly<Record<string, unknown>>;

/** It prints one JSON object, also after a failure. */
export function resultOf({ stdout }: Ended): Result {
  try {
    return Object(JSON.parse(stdout));
  } catch {
    return {};
  }
}

interface Failure {
  /** The cause and the next step. */
  readonly message: string;
  /** Every further call would fail in the same way. */
  readonly isLasting?: boolean;
}

const firstLineOf = (text: unknown): string =>
  String(text ?? '')
    .trim()
    .split('\n')[0]
    ?.slice(0, 200)
    .replace(/\.$/, '') ?? '';

export function failureOf({ stderr, unstarted, lateBy }: Ended, result: Result): Failure | undefined {
  if (result.is_error === false && result.structured_output) return undefined;
  const [status, said] = [Number(result.api_error_status), firstLineOf(result.result)];
  const flag = /unknown option '?(--[\w-]+)/.exec(stderr)?.[1];
  const lasting = (message: string): Failure => ({ message, isLasting: true });
  if (unstarted) return lasting(`cannot start \`claude\`, as ${unstarted}. Install Claude Code, or use --exchange DIR`);
  if (flag)
    return lasting(
      `this Claude Code has no ${flag}, which keeps your project out of the call. Run \`claude update\`, or use --exchange DIR`,
    );
  if (lateBy) return { message: `no answer came in ${lateBy} seconds. Run it again, or raise --timeout` };
  if (status === 401 || (result.is_error && /not logged in|\/login/i.test(said)))
    return lasting('Claude Code is not logged in. Run `claude auth login`, then run this again');
  if (status === 404) return lasting(`the model was not found (${said}). Choose another with --model`);
  if (status === 429)
    return { message: `a rate or usage limit was reached (${said}). Run it again later: the answers so far are kept` };
  if (status >= 500) return { message: `the API is not available (status ${status}). Run it again later` };
  if (result.subtype === 'error_max_budget_usd')
    return lasting('the budget is used up. Raise --max-budget-usd: the answers so far are kept');
  if (result.subtype === 'error_max_structured_output_retries')
    return { message: "the model's answer had the wrong shape. Run it again, or choose another --model" };
  if (result.is_error === false)
    return { message: 'the model answered in prose, not with edits. Run it again, or choose another --model' };
  const cause = said || firstLineOf(stderr) || 'it printed no result';
  return { message: `\`claude\` failed (${cause}). Check that \`claude -p hello\` works, then run this again` };
}
