import { optionsNamed } from '../../src/syntax/command-line.js';
import { found, MANUAL, replace, safe, type Transform } from '../common/kit.js';

export const mcpDebugFlag: Transform = {
  id: 'mcp-debug-flag',
  release: '2.1.193',
  title: '`claude --mcp-debug` is gone: use `--debug`',
  explanation:
    '`claude` exits with "unknown option". It becomes `--debug`, except before a plain word such as the prompt, which `--debug` would take as its filter.',
  example: { before: 'claude --mcp-debug -p "List the servers"', after: 'claude --debug -p "List the servers"' },
  triggers: ['--mcp-debug'],
  triggersAnywhere: ['--mcp-debug'],
  find: (doc) =>
    optionsNamed(doc, '--mcp-debug').map((option) => {
      const isRepeat = option.run.options.some(({ name }) => name === '--debug') && doc.text[option.start - 1] === ' ';
      const takesNoWord = option.values.length === 0;
      const edit = isRepeat ? replace({ start: option.start - 1, end: option.end }, '') : replace(option, '--debug');
      return found(
        option,
        'error',
        '`--mcp-debug` no longer exists, so `claude` exits at once. Use `--debug`, placed last or before another option.',
        takesNoWord ? safe(edit) : MANUAL,
      );
    }),
};
