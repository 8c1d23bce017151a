/** A mistake in what was asked for. Its message is complete and is shown without a stack. */
export class UsageError extends Error {
  override readonly name = 'UsageError';
  /** The same message with each option named as its flag, for the command line. */
  readonly withFlags: string;

  constructor(message: string, withFlags: string = message) {
    super(message);
    this.withFlags = withFlags;
  }
}

export interface OptionName {
  readonly option: string;
}

export const option = (name: string): OptionName => ({ option: name });

/** An error whose `option(…)` parts read `stripModels` in the library and `--strip-models` on the command line. */
export function usageError(texts: TemplateStringsArray, ...values: (OptionName | string)[]): UsageError {
  const written = (name: (option: string) => string): string =>
    String.raw({ raw: texts }, ...values.map((value) => (typeof value === 'string' ? value : name(value.option))));
  return new UsageError(
    written((name) => `\`${name}\``),
    written((name) => `--${name.replace(/[A-Z]/g, '-$&').toLowerCase()}`),
  );
}

export const errorCode = (error: unknown): string | undefined => (error as NodeJS.ErrnoException | undefined)?.code;

const CAUSES: Record<string, string> = {
  ENOENT: 'it does not exist',
  ENOTDIR: 'it does not exist',
  EACCES: 'permission denied',
  EPERM: 'permission denied',
  ELOOP: 'its links form a loop',
  EDQUOT: 'the disk quota is used up',
  EFBIG: 'the file would be too large',
  ENAMETOOLONG: 'its name is too long',
  EEXIST: 'a file is in the way',
  EIO: 'the disk failed',
  ENOSPC: 'the disk is full',
  EROFS: 'the file system is read-only',
  EISDIR: 'it is a folder',
  EBUSY: 'another program holds it',
};

export const causeOf = (error: unknown): string =>
  CAUSES[errorCode(error) ?? ''] ?? (error instanceof Error ? error.message : String(error));
