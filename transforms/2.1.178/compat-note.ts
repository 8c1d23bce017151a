import { isLiveMarkdown } from '../../src/model/document.js';
import { sha256 } from '../../src/support/sha256.js';
import { found, MANUAL, replace, safe, type Transform, textOf } from '../common/kit.js';
import { noteIn } from './team-tools/note.js';
import { teamUsesOf } from './team-tools/uses.js';

/** The start of the SHA-256 of each wording of the note. Any other was edited, and may hold its author's words. */
const UNEDITED = 'ce77dde4 0d736399 bbc4906f 1dd6bb3d 6e7dae9a 7c48e27f 9bd1432e 528218ef 12d0120c f4fbb38a'.split(' ');

const NOTE =
  '> **Agent teams:** Claude Code no longer has `TeamCreate` or `TeamDelete`. Where this file says to create a team, spawn each teammate with the `Agent` tool and a `name`. Where it says to delete one, send each teammate a shutdown request. Where it checks for these tools, check instead that `CLAUDE_CODE_EXPERIMENTAL_AGENT_TEAMS` is on (the `Agent` tool then offers `name`).';

export const compatNote: Transform = {
  id: 'compat-note',
  release: '2.1.178',
  title: 'A compatibility note that is no longer needed',
  explanation:
    'cc-migrate 0.2 put a note about `TeamCreate` and `TeamDelete` into each file that still used them. It is removed with the last such use. A note that you edited is only reported.',
  example: { before: `# Audit\n\n${NOTE}\n\nReview the code.`, after: '# Audit\n\nReview the code.' },
  triggers: ['TeamDelete'],
  facts: ['The quoted note about agent teams goes once its file no longer uses TeamCreate or TeamDelete.'],
  isHarmless: true,
  find(doc) {
    const note = isLiveMarkdown(doc) ? noteIn(doc) : undefined;
    if (!note || teamUsesOf(doc).some(({ stance }) => stance === 'order' || stance === 'check')) return [];
    const gap = /(?:\r?\n){1,2}$/.exec(doc.text.slice(Math.max(0, note.start - 4), note.start))?.[0] ?? '';
    const isUnedited = UNEDITED.includes(sha256(textOf(doc, note)).slice(0, 8));
    const fix = isUnedited ? safe(replace({ start: note.start - gap.length, end: note.end }, '')) : MANUAL;
    return [found(note, 'stale', 'Nothing in this file uses the removed team tools any more. Remove the note.', fix)];
  },
};
