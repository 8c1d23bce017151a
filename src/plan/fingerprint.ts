import type { Document } from '../model/document.js';
import type { Finding } from '../model/finding.js';
import { lineAround } from '../model/lines.js';
import { textOf } from '../model/range.js';
import { sha256 } from '../support/sha256.js';
import { inFrontmatter } from '../syntax/frontmatter.js';

/** A word of code. The group holds it if it is a name, as in `$HOME`, `open(`, `key:` or a line's first `mkdir`. */
const CODE_WORD = /((?<=\$\{?)[A-Za-z_]\w*|[A-Za-z_]\w*(?="?: |\()|^\s*[a-z]+ )|[^\s"'`()[\]{},;|$]+/g;
/** A word after a label such as "password is", "TOKEN=" or "--key". */
const LABELLED = /(?<=(?:key|token|secret|pass\w{0,6}|pwd|credentials?|auth)(?: is)?\W{1,4})[!-~]+/gi;

export const hashOf = (rule: string, text: string): string =>
  sha256(`${rule} ${text.replace(/\s+/g, ' ').trim()}`).slice(0, 16);

/**
 * A name for a finding that stays when lines move or steps are renumbered. A short secret can be guessed from a hash, so
 * no value on its line goes in: `login -p 4711 "$TEAM"` counts as `login • • "$TEAM"`.
 */
export function fingerprintOf(doc: Document, finding: Finding): string {
  const line = lineAround(doc, finding.start);
  if (doc.kind === 'markdown' && !inFrontmatter(doc, finding.start)) {
    const words = line.replace(LABELLED, '•').replace(/[!-~]+/g, (word) => (/[\d=@]/.test(word) ? '•' : word));
    return hashOf(finding.rule, words);
  }
  const shape = line.replace(CODE_WORD, (_, name) => name ?? '•');
  return hashOf(finding.rule, `${textOf(doc, finding)} ${shape}`);
}

/** The same, numbered, so that findings on equal lines differ. */
export function fingerprintsOf(doc: Document, findings: readonly Finding[]): string[] {
  const counts = new Map<string, number>();
  return findings.map((finding) => {
    const hash = fingerprintOf(doc, finding);
    counts.set(hash, (counts.get(hash) ?? 0) + 1);
    return `${hash}:${counts.get(hash)}`;
  });
}
