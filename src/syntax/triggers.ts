import { StringDecoder } from 'node:string_decoder';

/** A word of two bytes or more; where that would match too often, with a pattern for the ASCII that must follow it. */
export type Trigger = string | readonly [word: string, followedBy: RegExp];

/** The triggers that occur in UTF-8 bytes. With `firstOnly` it stops at one. */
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

const wordOf = (trigger: Trigger): string => (typeof trigger === 'string' ? trigger : trigger[0]);

/** Prose is nearly all lower-case letters and spaces. Any other character is rare, and rarest inside a word. */
const rarePairIn = (word: string): number =>
  [/[a-z][A-Z_(#]|[A-Z]_|-\d/, /[A-Z\d]./, /[^a-z ][a-z]|.[^a-z ]$/]
    .map((rare) => word.search(rare))
    .find((at) => at >= 0) ?? 0;

/** `marks` has, for each pair of bytes, a bit for the low half of each byte that may follow it. */
function nextMarked(bytes: Uint8Array, from: number, stride: number, marks: Uint16Array): number {
  for (let at = from, last = bytes.length - 1; at < last; at += stride) {
    const followers = marks[((bytes[at] as number) << 8) | (bytes[at + 1] as number)] as number;
    if (followers !== 0 && (followers >> ((bytes[at + 2] as number) & 15)) & 1) return at;
  }
  return -1;
}

function occursAt(bytes: Uint8Array, start: number, { trigger, word }: Candidate): boolean {
  const end = start + word.length;
  if (start < 0 || end > bytes.length) return false;
  for (let at = start; at < end; at++) if (bytes[at] !== word[at - start]) return false;
  return typeof trigger === 'string' || trigger[1].test(LATIN_1.write(bytes.subarray(end, end + LOOKAHEAD)));
}

/**
 * One pass finds the triggers of every transform, by looking up pairs of bytes in a table.
 * A regular expression of the same hundred words is several times slower, and needs the file decoded first.
 */
export function searchFor(triggers: readonly Trigger[]): TriggerSearch {
  const words = [...new Set(triggers)].map((trigger) => ({ trigger, word: Buffer.from(wordOf(trigger)) }));
  // Each word marks this many pairs in a row, so steps of this length cannot pass over one.
  const stride = Math.max(1, Math.min(LOOKAHEAD, ...words.map(({ word }) => word.length - 2)));
  const marks = new Uint16Array(0x10000);
  const candidates = new Map<number, Candidate[]>();
  for (const { trigger, word } of words) {
    const first = Math.min(rarePairIn(wordOf(trigger)), word.length - stride - 1);
    for (let anchor = first; anchor < first + stride; anchor++) {
      const pair = word.readUInt16BE(anchor);
      const follower = word[anchor + 2];
      marks[pair] = (marks[pair] as number) | (follower === undefined ? ANY_BYTE : 1 << (follower & 15));
      candidates.set(pair, [...(candidates.get(pair) ?? []), { trigger, word, anchor }]);
    }
  }
  return (bytes, firstOnly = false) => {
    const found = new Set<Trigger>();
    for (let at = nextMarked(bytes, 0, stride, marks); at >= 0; at = nextMarked(bytes, at + stride, stride, marks)) {
      for (const candidate of candidates.get(((bytes[at] as number) << 8) | (bytes[at + 1] as number)) as Candidate[]) {
        if (found.has(candidate.trigger) || !occursAt(bytes, at - candidate.anchor, candidate)) continue;
        found.add(candidate.trigger);
        if (firstOnly) return found;
      }
    }
    return found;
  };
}
