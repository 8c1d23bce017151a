import { StringDecoder } from 'node:string_decoder';

/** A word of two bytes or more; where that would match too often, with a pattern for the ASCII that must follow it. */
export type Trigger = string | readonly [word: string, followedBy: RegExp];

/** The triggers that occur in UTF-8 bytes. With `firstOnly` it stops at the first place that has one. */
export type TriggerSearch = (bytes: Uint8Array, firstOnly?: boolean) => Set<Trigger>;

interface Candidate {
  readonly trigger: Trigger;
  readonly word: Buffer;
  /** Where in the word the marked pair of bytes starts. */
  readonly anchor: number;
}

const LOOKAHEAD = 100;
const LATIN_1 = new StringDecoder('latin1');
const ANY_BYTE = 0xffff;
/** A rare character makes the pairs on both its sides rare, and no more. */
const MAX_RUN = 2;

const wordOf = (trigger: Trigger): string => (typeof trigger === 'string' ? trigger : trigger[0]);

/** Prose is nearly all lower-case letters and spaces. Any other character is rare, and rarest inside a word. */
const rarePairIn = (word: string): number =>
  [/[a-z][A-Z_(#]|[A-Z]_|-\d/, /[A-Z\d]./, /[^a-z ][a-z]|.[^a-z ]$/]
    .map((rare) => word.search(rare))
    .find((at) => at >= 0) ?? 0;

/** `marks` has, for each pair of bytes, a bit for the low half of each byte that may follow it. */
function nextMarked(view: DataView, from: number, step: number, marks: Uint16Array): number {
  const length = view.byteLength | 0;
  for (let at = from | 0; at < length - 1; at++) {
    // Four bytes hold three pairs, and nearly always none that is marked.
    for (const last = (length - 2 - step) | 0; at <= last; at = (at + step) | 0) {
      const four = view.getInt32(at, true);
      if ((marks[four & 0xffff] as number) | (marks[(four >>> 8) & 0xffff] as number) | (marks[four >>> 16] as number))
        break;
    }
    const follower = at + 2 < length ? view.getUint8(at + 2) : 0;
    if (((marks[view.getUint16(at, true)] as number) >> (follower & 15)) & 1) return at;
  }
  return -1;
}

function occursAt(bytes: Uint8Array, start: number, { trigger, word }: Candidate): boolean {
  const end = start + word.length;
  if (start < 0 || end > bytes.length) return false;
  for (let at = start; at < end; at++) if (bytes[at] !== word[at - start]) return false;
  return typeof trigger === 'string' || trigger[1].test(LATIN_1.write(bytes.subarray(end, end + LOOKAHEAD)));
}

function addOccurring(found: Set<Trigger>, bytes: Uint8Array, at: number, candidates: readonly Candidate[]): void {
  for (let index = 0; index < candidates.length; index++) {
    const candidate = candidates[index] as Candidate;
    if (!found.has(candidate.trigger) && occursAt(bytes, at - candidate.anchor, candidate))
      found.add(candidate.trigger);
  }
}

/**
 * One pass finds the triggers of every transform, by looking up pairs of bytes in a table.
 * With a regular expression of the same words, a check of 100,000 files takes 13% more CPU time.
 */
export function searchFor(triggers: readonly Trigger[]): TriggerSearch {
  const words = [...new Set(triggers)].map((trigger) => ({ trigger, word: Buffer.from(wordOf(trigger)) }));
  // Each word marks a run of pairs, so the search may pass over one pair fewer than that between two looks.
  const run = Math.min(MAX_RUN, ...words.map(({ word }) => word.length - 1));
  const step = run + 2;
  const marks = new Uint16Array(0x10000);
  const candidates = new Map<number, Candidate[]>();
  for (const { trigger, word } of words) {
    const first = rarePairIn(wordOf(trigger).slice(run - 1));
    for (let anchor = first; anchor < first + run; anchor++) {
      const pair = word.readUInt16LE(anchor);
      const follower = word[anchor + 2];
      marks[pair] = (marks[pair] as number) | (follower === undefined ? ANY_BYTE : 1 << (follower & 15));
      candidates.set(pair, [...(candidates.get(pair) ?? []), { trigger, word, anchor }]);
    }
  }
  return (bytes, firstOnly = false) => {
    const found = new Set<Trigger>();
    const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
    for (let at = -1; !(firstOnly && found.size > 0); ) {
      at = nextMarked(view, at + 1, step, marks);
      if (at < 0) break;
      addOccurring(found, bytes, at, candidates.get(view.getUint16(at, true)) as Candidate[]);
    }
    return found;
  };
}
