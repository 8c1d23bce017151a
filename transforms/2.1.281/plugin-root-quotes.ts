import { isScript } from '../../src/model/document.js';
import { shellNodesOf } from '../../src/syntax/shell.js';
import { type Context, found, MANUAL, oncePer, replace, review, type Transform } from '../common/kit.js';

const ROOT = 'CLAUDE_PLUGIN_ROOT';
const MESSAGE =
  'Without quotes, this hook fails where the path has a space, and validation warns. Put it in double quotes.';

/** A script or test that takes the commands apart would read a quote as part of the path. */
const parsesCommands = oncePer(({ project }: Context): boolean =>
  project
    .everything()
    .some((doc) => isScript(doc) && doc.text.includes('hooks.json') && /["'.]command\b/.test(doc.text)),
);

export const pluginRootQuotes: Transform = {
  id: 'plugin-root-quotes',
  release: '2.1.281',
  title: `An unquoted \`\${${ROOT}}\` fails \`claude plugin validate --strict\``,
  explanation:
    "A hook's command runs in a shell, so it fails for a user whose home folder has a space in its name. Validation now warns about it. A word that is the variable and a plain path is put in double quotes, after review, unless a script of the project reads those commands.",
  example: { before: `"command": "bash \${${ROOT}}/check.sh"`, after: `"command": "bash \\"\${${ROOT}}/check.sh\\""` },
  triggers: [ROOT],
  isHarmless: true,
  triggersAnywhere: ['hooks.json'],
  find: (doc, context) =>
    (doc.kind === 'shell' && doc.host?.kind === 'hooks' ? shellNodesOf(doc, 'Word') : [])
      .filter(
        ({ source, parent }) => parent?.type === 'Command' && /^\$\{CLAUDE_PLUGIN_ROOT\}[\w./-]*$/.test(source.text),
      )
      .map((word) =>
        found(
          word,
          'stale',
          MESSAGE,
          parsesCommands(context) ? MANUAL : review(replace(word, `"${word.source.text}"`)),
        ),
      ),
};
