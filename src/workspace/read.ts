import { isUtf8 } from 'node:buffer';
import { closeSync, constants, openSync, readSync } from 'node:fs';

/** The largest real skills are about 100 KB. */
export const MAX_FILE_BYTES = 4 * 1024 * 1024;

const READ_ONLY = constants.O_RDONLY | constants.O_NONBLOCK;
const BOM = '\uFEFF';
const shared = Buffer.allocUnsafeSlow(MAX_FILE_BYTES + 1);

/** By default reads at most one byte past the limit, into a buffer that the next read reuses. */
export function readBytes(file: string, length = shared.length): Buffer {
  const descriptor = openSync(file, READ_ONLY);
  try {
    return shared.subarray(0, readSync(descriptor, shared, 0, length, null));
  } finally {
    closeSync(descriptor);
  }
}

/** Why these bytes cannot be edited as text, if they cannot. */
export function unreadableBecause(bytes: Buffer): string | undefined {
  if (bytes.length > MAX_FILE_BYTES) return `larger than the limit of ${MAX_FILE_BYTES / 1024 / 1024} MiB`;
  if (!isUtf8(bytes)) return 'not UTF-8 text; save it as UTF-8';
  // Further down, a NUL is a character of the text, as in a script's separator.
  if (bytes.subarray(0, 64).includes(0)) return 'not UTF-8 text: it holds NUL bytes, as UTF-16 and binary files do';
  if (!bytes.includes(10) && bytes.includes(13)) return 'its lines end in a bare CR; save it with LF or CRLF';
  return undefined;
}

export function decode(bytes: Buffer): { text: string; bom: boolean } {
  const text = bytes.toString();
  return text.startsWith(BOM) ? { text: text.slice(1), bom: true } : { text, bom: false };
}

export const withBom = (text: string, bom: boolean): string => (bom ? BOM + text : text);
