import { StringDecoder } from 'node:string_decoder';

/** A word of two bytes or more; where that would match too often, with a pattern for the ASCII that must follow it. */
export type Trigger = string | readonly [word: string, followedBy: RegExp];

/** The triggers that occur in UTF-8 bytes. With `firstOnly` it stops at one. */
export type TriggerSearch = (bytes: Uint8Array, firstOnly?: boolean) => Set<Trigger>;

interface Candidate {
  readonly trigger: Trigger;
  readonly word: Buffer;
  /** Where in the word its rare pair of bytes starts. */
  readonly anchor: number;
}

const LOOKAHEAD = 100;
const LATIN_1 = new StringDecoder('latin1');

/** Prose is nearly all lower-case letters and spaces, so a pair with another character in it is rare. */
const anchorOf = (word: string): number =>
  [/[A-Z_\d]./, /[^a-z ][a-z]|.[^a-z ]$/].map((rare) => word.search(rare)).find((at) => at >= 0) ?? 0;

function nextMarkedPair(bytes: Uint8Array, from: number, marked: Uint8Array): number {
  let pair = bytes[from] as number;
  for (let at = from + 1; at < bytes.length; at++) {
    pair = ((pair << 8) | (bytes[at] as number)) & 0xffff;
    if (marked[pair] === 1) return at - 1;
  }
  return -1;
}

function occursAt(bytes: Uint8Array, start: number, { trigger, word }: Candidate): boolean {
  if (start < 0 || start + word.length > bytes.length) return false;
  for (let index = 0; index < word.length; index++) if (bytes[start + index] !== word[index]) return false;
  return (
    typeof trigger === 'string' ||
    trigger[1].test(LATIN_1.write(bytes.subarray(start + word.length, start + word.length + LOOKAHEAD)))
  );
}

/**
 * One pass finds the triggers of every transform, by looking up each pair of bytes in a table.
 * A regular expression of the same hundred words is several times slower, and needs the file decoded first.
 */
export function searchFor(triggers: readonly Trigger[]): TriggerSearch {
  const marked = new Uint8Array(0x10000);
  const candidates = new Map<number, Candidate[]>();
  for (const trigger of new Set(triggers)) {
    const text = typeof trigger === 'string' ? trigger : trigger[0];
    const candidate = { trigger, word: Buffer.from(text), anchor: anchorOf(text) };
    const pair = candidate.word.readUInt16BE(candidate.anchor);
    marked[pair] = 1;
    candidates.set(pair, [...(candidates.get(pair) ?? []), candidate]);
  }
  return (bytes, firstOnly = false) => {
    const found = new Set<Trigger>();
    for (let at = nextMarkedPair(bytes, 0, marked); at >= 0; at = nextMarkedPair(bytes, at + 1, marked)) {
      for (const candidate of candidates.get(((bytes[at] as number) << 8) | (bytes[at + 1] as number)) as Candidate[]) {
        if (found.has(candidate.trigger) || !occursAt(bytes, at - candidate.anchor, candidate)) continue;
        found.add(candidate.trigger);
        if (firstOnly) return found;
      }
    }
    return found;
  };
}
