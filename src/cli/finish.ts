import { jobsOf } from '../finish/jobs.js';
import { concludeDraft, draftFor } from './draft.js';
import { checkArguments, type MigrateArguments } from './migrate.js';
import { tell } from './output.js';
import { limitsIn, type SendArguments, send } from './send.js';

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
  if (sent) return concludeDraft(args, draft, sent);
  tell('Nothing was sent.');
  return 0;
}
