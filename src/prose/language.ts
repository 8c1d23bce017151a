import type { Document } from '../model/document.js';
import { oncePer } from '../support/once.js';
import { frontmatterOf } from '../syntax/frontmatter.js';
import { chinese, traditionalChinese } from './packs/chinese.js';
import { english } from './packs/english.js';
import { japanese } from './packs/japanese.js';
import { korean } from './packs/korean.js';
import type { PhrasePack, Sign } from './packs/pack.js';

export const PACKS: readonly PhrasePack[] = [english, japanese, korean, chinese, traditionalChinese];

const CJK = /[ぁ-힣]/;
/** The compatibility note must not sway the language of its file. */
const NOTE_LINE = /> \*\*.*AGENT_TEAMS.*\s*/g;
const KANA = /[ぁ-ゖァ-ヺ]/g;
const HANGUL = /[가-힣]/g;
const HAN = /[一-鿿]/g;
const TRADITIONAL = /[團隊個與為這們於執務]/g;
const SIMPLIFIED = /[团队个与为这们于执务]/g;
const ENGLISH_WORDS = / (?:the|and|with|of|to|is|for|each|this|when|after|all) /g;
const LATIN_WORDS = /(?<=^| )[A-Za-z][a-z]+(?= |$)/g;
const OTHER_WORDS =
  / (?:el|los|las|del|para|con|una|que|der|die|das|und|mit|für|les|des|une|pour|avec|não|uma|il|che|het|een|dan|yang|và|için) |[а-яα-ωא-תء-يก-ฮक-ह]{4}/g;

const count = (text: string, pattern: RegExp): number => text.match(pattern)?.length ?? 0;

function packOfScript(text: string, atLeast: number): PhrasePack | undefined {
  const [kana, hangul, han] = [count(text, KANA), count(text, HANGUL), count(text, HAN)];
  if (kana + hangul + han < atLeast) return undefined;
  if (hangul > kana + han) return korean;
  if (kana * 10 > han) return japanese;
  return count(text, TRADITIONAL) > count(text, SIMPLIFIED) ? traditionalChinese : chinese;
}

/** Identifiers and paths are in Latin letters in every language, so a few CJK characters outweigh many Latin words. */
function packOfText(text: string): PhrasePack | undefined {
  const otherWords = count(text, OTHER_WORDS);
  const hasCjk = CJK.test(text);
  if (!hasCjk && otherWords === 0) return english;
  const englishWords = count(text, ENGLISH_WORDS);
  const ofScript = hasCjk ? packOfScript(text, 6 * englishWords + 1) : undefined;
  // Classical Chinese shares the script, but modern phrases would be foreign in it.
  if (ofScript && ofScript !== japanese && count(text, /之/g) > 4 + 2 * count(text, /的/g)) return undefined;
  return ofScript ?? (otherWords * 2 > englishWords ? undefined : english);
}

/** The pack for the file's language; nothing for a language without one. */
export const packOf = oncePer((doc: Document): PhrasePack | undefined => {
  const start = frontmatterOf(doc)?.end ?? 0;
  return packOfText(
    doc.text
      .slice(start, start + 6000)
      .replace(NOTE_LINE, '')
      .slice(0, 5000),
  );
});

/** A sentence goes by its own words where they show a language, else by the text around it, else by its file. */
export function packFor(doc: Document, sentence: string, offset: number): PhrasePack | undefined {
  const ofFile = packOf(doc);
  const own = CJK.test(sentence) ? packOfScript(sentence, 1) : undefined;
  const onlyHan = own === chinese || own === traditionalChinese;
  if (own) return onlyHan && ofFile !== english ? ofFile : own;
  if (ofFile === english) return english;
  if (ofFile && count(sentence, LATIN_WORDS) >= 2) return english;
  if (count(sentence, ENGLISH_WORDS) > 0 && count(sentence, OTHER_WORDS) === 0 && !/^\s*[(:]/.test(sentence))
    return english;
  const around = doc.text.slice(Math.max(0, offset - 500), offset + 500).replace(NOTE_LINE, '');
  return ofFile && !packOfScript(around, 1) && count(around, ENGLISH_WORDS) > 3 ? english : ofFile;
}

/** English counts everywhere, as it is mixed into every language here. */
export const shows = (pack: PhrasePack | undefined, sign: Sign, text: string): boolean =>
  english.signs[sign].test(text) || (pack !== undefined && pack !== english && pack.signs[sign].test(text));

/** Whether nothing is left of `text` without punctuation and the filler of its topic. */
export function isOnlyFiller(pack: PhrasePack, topic: keyof PhrasePack['filler'], text: string): boolean {
  const patterns = [...new Set([english, pack])].flatMap(({ filler }) =>
    topic === 'spawnCap' ? [filler[topic]] : [filler[topic], filler.common],
  );
  const rest = patterns.reduce((left, pattern) => left.replace(pattern, ' '), text);
  return /^[\s`*_"'“”「」()（）[\].,:;!。、，：；！・+&=>—–→-]*$/.test(rest);
}
