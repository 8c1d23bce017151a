import { usesInHooks } from '../common/hook-code.js';
import { found, type Transform } from '../common/kit.js';

/** The hook already has another way, such as the terminal of its parent process. */
const OTHER_WAY = /terminalSequence|-o ?tty/;
const MESSAGE =
  'A hook has no terminal, so opening /dev/tty fails. For a bell, title or notification, print JSON with `terminalSequence`.';

export const hookTerminal: Transform = {
  id: 'hook-terminal',
  release: '2.1.139',
  title: 'A hook cannot open `/dev/tty`',
  explanation: MESSAGE,
  example: { before: "printf '\\a' > /dev/tty", after: `jq -n '{terminalSequence: "\\u0007"}'` },
  triggers: ['/dev/tty'],
  find: (doc, context) =>
    usesInHooks(doc, /\/dev\/tty(?![\w$*{])/, context)
      .filter(({ code }) => !OTHER_WAY.test(code))
      .map((use) => found(use, 'silent', MESSAGE)),
};
