import { isUtf8 } from 'node:buffer';
import { closeSync, constants, openSync, readSync } from 'node:fs';

/** The largest real skills are about 100 KB. */
export const MAX_FILE_BYTES = 4 * 1024 * 1024;

const READ_ONLY = constants.O_RDONLY | constants.O_NONBLOCK;
const BOM = '\uFEFF';
const shared = Buffer.allocUnsafeSlow(MAX_FILE_BYTES + 1);

/** Reads at most one byte past the limit, into a buffer that the next read reuses. */
export function readBytes(file: string): Buffer {
  const descriptor = openSync(file, READ_ONLY);
  try {
    return shared.subarray(0, readSync(descriptor, shared));
  } finally {
    closeSync(descriptor);
  }
}

/** Throws, with the reason, if these bytes cannot be edited as text. */
export function checkIsText(bytes: Buffer): void {
  if (bytes.length > MAX_FILE_BYTES) throw new Error(`larger than the limit of ${MAX_FILE_BYTES / 1024 / 1024} MiB`);
  // UTF-16 and binary files have a NUL early on. Further down it may be a script's separator.
  if (!isUtf8(bytes) || bytes.subarray(0, 64).includes(0)) throw new Error('not UTF-8 text; save it as UTF-8');
  if (!bytes.includes(10) && bytes.includes(13)) throw new Error('its lines end in a bare CR; save it with LF or CRLF');
}

export function decode(bytes: Buffer): { text: string; bom: boolean } {
  const text = bytes.toString();
  return text.startsWith(BOM) ? { text: text.slice(1), bom: true } : { text, bom: false };
}

export const withBom = (text: string, bom: boolean): string => (bom ? BOM + text : text);
