import { UsageError } from '../support/errors.js';
import { concludeDraft, draftFor } from './draft.js';
import { checkArguments, type MigrateArguments } from './migrate.js';
import type { FINISH } from './options.js';
import type { Given } from './parse.js';

export type FinishArguments = MigrateArguments & Given<typeof FINISH>;

export async function finish(args: FinishArguments): Promise<number> {
  checkArguments(args);
  const draft = draftFor(args);
  if (args.send !== false) throw new UsageError('finish needs --no-send.');
  return concludeDraft(args, draft);
}
