import { usesInHooks } from '../common/hook-code.js';
import { found, type Transform, textOf } from '../common/kit.js';

export const userConfigHook: Transform = {
  id: 'user-config-hook',
  release: '2.1.207',
  title: 'A hook with `${user_config.…}` in its shell command never runs',
  explanation:
    "A plugin's option reaches a hook as a variable, or through `args`. The quotes around it may have to change, so it is reported.",
  example: {
    before: '"command": "notify ${user_config.room}"',
    after: '"command": "notify $CLAUDE_PLUGIN_OPTION_ROOM"',
  },
  triggers: ['${user_config.'],
  find: (doc, context) =>
    (doc.kind === 'hooks' ? usesInHooks(doc, /(?<=\$\{user_config\.)\w+/, context) : []).map((key) => {
      const variable = `$CLAUDE_PLUGIN_OPTION_${textOf(doc, key).toUpperCase()}`;
      return found(
        key,
        'silent',
        `A shell command cannot hold \`user_config\`, so this hook never runs. Use "${variable}".`,
      );
    }),
};
