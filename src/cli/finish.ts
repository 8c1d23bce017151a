import { jobsOf } from '../finish/jobs.js';
import { concludeDraft, draftFor } from './draft.js';
import { checkArguments, type MigrateArguments } from './migrate.js';
import { tell } from './output.js';
import { limitsIn, type SendArguments, send } from './send.js';
import { renderCost } from './sending.js';

export async function finish(args: MigrateArguments & SendArguments): Promise<number> {
  checkArguments(args);
  const limits = limitsIn(args);
  const draft = draftFor(args);
  const jobs = args.send === false ? [] : jobsOf(draft).filter(({ isDone }) => !isDone);
  if (jobs.length === 0) {
    const more = args.send === false ? [] : ['No failing workflow waits for a model, so nothing was sent.'];
    return concludeDraft(args, draft, { more, details: { costUsd: 0 } });
  }
  const sent = await send(args, draft, jobs, limits);
  if (!sent) {
    tell('Nothing was sent.');
    return 0;
  }
  const { costUsd, failures } = sent;
  const skipped = failures.map(({ job, cause }) => ({
    path: job.files[0] as string,
    reason: `not finished: ${cause}`,
    loaded: true,
  }));
  const rest = failures.map(({ cause }) => `Not finished: ${cause}. The draft is kept, and the next run goes on.`);
  const more = [`Cost: ${renderCost(costUsd)}.`, ...new Set(rest)];
  return concludeDraft(args, draft, { more, skipped, details: { costUsd } });
}
