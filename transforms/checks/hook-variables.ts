import { variableReads } from '../common/hook-input.js';
import { found, type Transform } from '../common/kit.js';

const NAME = String.raw`CLAUDE_(?:TOOL_(?:INPUT|OUTPUT|NAME|RESULT|EXIT_CODE)\w*|FILE_PATHS?)`;
const OTHER_SOURCE = /CLAUDE_(?:TOOL_\w+|FILE_PATHS?)=|stdin|\$\(cat\)|readFileSync\(0|\.tool_input/;
/** A script may take its input from stdin, and still have only the variable for the tool's name. */
const OTHER_SOURCE_OF_NAME = /CLAUDE_TOOL_NAME=|\.tool_name|["']tool_name["']|\{.*tool_name.*\} = /;
const MESSAGE =
  'Claude Code does not set this variable, so it is always empty. Read the JSON on stdin, as in `jq -r .tool_input.file_path`.';

export const hookVariables: Transform = {
  id: 'hook-variables',
  title: '`$CLAUDE_TOOL_INPUT` and `$CLAUDE_FILE_PATHS` are always empty',
  explanation:
    'A hook gets its input as JSON on stdin. One that reads such a variable sees an empty value, so a guard passes and a formatter gets no file.',
  example: {
    before: 'prettier --write "$CLAUDE_FILE_PATHS"',
    after: 'prettier --write "$(jq -r .tool_input.file_path)"',
  },
  problem: 'read variables that are always empty',
  triggers: ['CLAUDE_TOOL_', 'CLAUDE_FILE_PATH'],
  isCheck: true,
  facts: [
    'A hook gets JSON on stdin, with `tool_name` and `tool_input` (for an edit, `tool_input.file_path`), and after the call `tool_response`. No `CLAUDE_TOOL_…` or `CLAUDE_FILE_PATHS` variable is set.',
  ],
  find(doc) {
    if (doc.role !== 'live') return [];
    const lacksName = !OTHER_SOURCE_OF_NAME.test(doc.text);
    const reads = OTHER_SOURCE.test(doc.text) ? [] : variableReads(doc, NAME);
    const unsourced = reads.length === 0 && lacksName ? variableReads(doc, 'CLAUDE_TOOL_NAME') : reads;
    return unsourced.map((read) => found(read, 'silent', MESSAGE));
  },
};
