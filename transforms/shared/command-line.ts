import { lineIndexAt, lineText, textBefore } from '../../src/model/lines.js';
import { isSaidGone } from '../../src/prose/stance.js';
import { type Document, matchesOf, type Range, rangeOf } from './kit.js';

/** `claude` as a command, then only its own words: no subcommand, no `--`, no open quote. */
const OWN_WORDS =
  /(?:^|[\s;&|(`"'])claude(?! (?:mcp|plugin|config|remote-control)\b)(?: +(?:--?[\w][^\s"'`;&|]*|"[^"]*"|'[^']*'|[$\w][^\s"'`;&|]*))* +$/;

/** The places where `claude` is given this option, also on a continued line. */
export function claudeOptions(doc: Document, option: string): Range[] {
  if (doc.kind === 'script' || doc.kind === 'python' || !doc.text.includes(option)) return [];
  return matchesOf(new RegExp(`(?<=\\s)${option}(?![\\w-])`, 'g'), doc.text)
    .map((match) => rangeOf(match))
    .filter((range) => {
      const index = lineIndexAt(doc, range.start);
      let command = textBefore(doc, range.start);
      for (let above = index - 1; above > index - 10 && lineText(doc, above).endsWith('\\'); above--) {
        command = `${lineText(doc, above).slice(0, -1)} ${command.trimStart()}`;
      }
      const isProse = doc.kind === 'markdown' && /claude(?: [a-z]+){2}/.test(command.replace(/"[^"]*"/g, '""'));
      return OWN_WORDS.test(command.slice(-400)) && !isProse && !isSaidGone(doc, range);
    });
}
