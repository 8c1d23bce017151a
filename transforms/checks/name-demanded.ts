import { FORMER_TOOLS, isDistinctName } from '../../src/catalogue/tools.js';
import { matchesInCode } from '../common/hook-input.js';
import { found, type Transform } from '../common/kit.js';

const REMOVED = Object.keys(FORMER_TOOLS).filter(isDistinctName);
const QUOTED = new RegExp(`(?<=["'/](?:\\\\b)?)(?:${REMOVED.join('|')})(?=["'/(\\\\])`);
/** E.g. `toContain("X")`, `assert "X" in text`, `grep -q X || fail`, `if (!text.includes("X"))`, `REQUIRED = ["X"]`. */
const DEMANDS =
  /\.to(?:Contain|Match)\(|assert_?(?:In|contains|\.match)|assert.*(?:["'] in |includes\()|grep.*\|\||if.*(?:! ?grep|!\S+\.includes|["'] not in)|(?:required|expected)\w*.{0,20}[=:]/i;
const FORBIDS = /\.not\.|assert(?:_?not|False|\(!|.* not in )/i;

export const nameDemanded: Transform = {
  id: 'name-demanded',
  title: 'A test or validator demands a removed tool',
  explanation:
    'Code that checks Markdown for a removed name passes only while the workflow is broken, and fails once it is mended. It is reported, and fails the check where Claude Code runs it.',
  example: { before: 'grep -q "TeamCreate" SKILL.md || exit 1', after: 'grep -q "SendMessage" SKILL.md || exit 1' },
  triggers: [],
  triggersAnywhere: REMOVED,
  isForTests: true,
  facts: ['Have a test or validator check for what now does the job of the removed name, or drop that one check.'],
  find: (doc) =>
    (doc.kind !== 'markdown' && !doc.host && /\.md\b/.test(doc.text) ? matchesInCode(doc, QUOTED) : [])
      .filter(({ line }) => DEMANDS.test(line.text) && !FORBIDS.test(line.text))
      .map((name) =>
        found(
          name,
          doc.role === 'live' ? 'error' : 'stale',
          'This demands the name of a removed tool, so it rejects files that work today. Change or drop the check.',
        ),
      ),
};
