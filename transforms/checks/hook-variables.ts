import { matchesInCode } from '../common/hook-input.js';
import { found, type Transform } from '../common/kit.js';

const NAMES = ['CLAUDE_TOOL_', 'CLAUDE_FILE_PATH'];
const READ =
  /(?<=\$\{?|env\.|(?:env|environ)(?:\[|\.get\()["']|getenv\(["'])CLAUDE_(?:TOOL_(?:INPUT|OUTPUT|NAME|RESULT)\w*|FILE_PATHS?)\b/;

export const hookVariables: Transform = {
  id: 'hook-variables',
  title: '`$CLAUDE_TOOL_INPUT` and `$CLAUDE_FILE_PATHS` are always empty',
  explanation:
    'Claude Code gives a hook its input as JSON on stdin, and sets no such variable. A hook that reads one sees an empty value, so a guard passes and a formatter gets no file. It is reported, unless the script sets the variable itself or reads stdin too.',
  example: {
    before: 'prettier --write "$CLAUDE_FILE_PATHS"',
    after: 'prettier --write "$(jq -r .tool_input.file_path)"',
  },
  triggers: NAMES,
  isCheck: true,
  facts: [
    'A hook gets JSON on stdin, with `tool_name` and `tool_input` (for an edit, `tool_input.file_path`). No `CLAUDE_TOOL_…` or `CLAUDE_FILE_PATHS` variable is set.',
  ],
  find(doc) {
    const hasOtherSource = /CLAUDE_(?:TOOL_\w+|FILE_PATHS?)=|stdin|\$\(cat\)|readFileSync\(0|\.tool_input/.test(
      doc.text,
    );
    return (doc.role === 'live' && !hasOtherSource ? matchesInCode(doc, READ) : []).map((read) =>
      found(
        read,
        'silent',
        'Claude Code does not set this variable, so it is always empty. Read the JSON on stdin, as in `jq -r .tool_input.file_path`.',
      ),
    );
  },
};
