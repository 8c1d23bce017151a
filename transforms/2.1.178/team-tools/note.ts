import { type Document, oncePer, type Range, rangeOf } from '../../common/kit.js';

const NOTE =
  /^> \*\*[^*\n]+\*\*.{0,40}Claude Code.{0,30}`TeamCreate`.{1,8}`TeamDelete`.*CLAUDE_CODE_EXPERIMENTAL_AGENT_TEAMS.*/m;

/** The compatibility note that cc-migrate 0.2 wrote. It is told by its form, so that an edited one still counts. */
export const noteIn = oncePer((doc: Document): Range | undefined => {
  const match = doc.text.includes('`TeamDelete`') ? NOTE.exec(doc.text) : null;
  return match ? rangeOf(match) : undefined;
});
