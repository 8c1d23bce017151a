import type { Document } from '../model/document.js';
import type { Finding } from '../model/finding.js';
import { lineAround } from '../model/lines.js';
import { textOf } from '../model/range.js';
import { sha256 } from '../support/sha256.js';

/**
 * For each of a file's findings, a name that stays when lines move. Outside Markdown only the finding's own words go in,
 * as a short secret beside them could be guessed from a hash.
 */
export function fingerprintsOf(doc: Document, findings: readonly Finding[]): string[] {
  const counts = new Map<string, number>();
  return findings.map((finding) => {
    const words = doc.kind === 'markdown' ? lineAround(doc, finding.start) : textOf(doc, finding);
    const hash = sha256(`${finding.rule} ${words.replace(/\s+/g, ' ').trim()}`).slice(0, 16);
    counts.set(hash, (counts.get(hash) ?? 0) + 1);
    return `${hash}:${counts.get(hash)}`;
  });
}
