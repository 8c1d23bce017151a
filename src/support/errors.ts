/** A mistake in what was asked for. Its message is complete and is shown without a stack. */
export class UsageError extends Error {
  override readonly name = 'UsageError';
}

export const errorCode = (error: unknown): string | undefined => (error as NodeJS.ErrnoException | undefined)?.code;

const CAUSES: Record<string, string> = {
  ENOENT: 'it does not exist',
  ENOTDIR: 'it does not exist',
  EACCES: 'permission denied',
  EPERM: 'permission denied',
  ELOOP: 'its links form a loop',
  ENOSPC: 'the disk is full',
  EROFS: 'the file system is read-only',
  EISDIR: 'it is a folder',
  EBUSY: 'another program holds it',
};

export const causeOf = (error: unknown): string =>
  CAUSES[errorCode(error) ?? ''] ?? (error instanceof Error ? error.message : String(error));
