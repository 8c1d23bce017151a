import { dirname } from 'node:path';
import { reaches } from '../../../src/catalogue/releases.js';
import { addPropertyAfter, jsonAt, propertyRange, removeProperty, replaceProperty } from '../../../src/syntax/json.js';
import { SDK_IMPORT } from '../../../src/syntax/queries.js';
import { SDK_PACKAGE } from '../../common/calls.js';
import { type Context, type Document, type Draft, found, review, type Transform } from '../../common/kit.js';
import { codeFindings } from './code.js';

const OLD = '@anthropic-ai/claude-code';
const CURRENT = '@anthropic-ai/claude-agent-sdk';
const IMPORTS_OLD = /(?:from|import\(|require\() ?["']@anthropic-ai\/claude-code["']/;

/** Beside these, npm refuses to install the current SDK. */
const OLD_PEERS = /"zod": *"[\^~]?3\.|"@anthropic-ai\/sdk": *"[\^~]?0\.(?:[1-8]?\d|9[0-2])\./;

function rangeFor(target: string): string {
  if (reaches(target, '2.1.142')) return '^0.3.142';
  return reaches(target, '2.1.0') ? '^0.2.0' : '^0.1.0';
}

/** The old package is also the command line, so its dependency goes only where code below the manifest imports it. */
function manifestFindings(doc: Document, { project, target }: Context): Draft[] {
  const sections = ['dependencies', 'devDependencies', 'peerDependencies'];
  const hasCurrent = sections.some((section) => jsonAt(doc, [section, CURRENT]));
  const importers = project.documents.filter(
    (other) => other.kind === 'script' && other.file.startsWith(dirname(doc.file)) && SDK_IMPORT.test(other.text),
  );
  if (importers.length === 0 || (hasCurrent && !importers.some((other) => IMPORTS_OLD.test(other.text)))) return [];
  const oldPeer = reaches(target, '2.1.142') ? OLD_PEERS.exec(doc.text)?.[0].split('"')[1] : undefined;
  const runsCommand = /["&;| ]claude /.test(doc.text);
  return sections.flatMap((section) => {
    const old = jsonAt(doc, [section, OLD]);
    if (!old || (hasCurrent && runsCommand)) return [];
    const edit = hasCurrent
      ? removeProperty(old)
      : (runsCommand ? addPropertyAfter : replaceProperty)(doc, old, CURRENT, rangeFor(target));
    return [
      found(
        propertyRange(old),
        'error',
        `The code here imports the SDK, which ${OLD} no longer holds. Depend on ${CURRENT}, ${oldPeer ? `update ${oldPeer} to a version that it accepts, ` : ''}then install.`,
        oldPeer ? undefined : review(edit),
      ),
    ];
  });
}

export const sdkPackage: Transform = {
  id: 'sdk-package',
  release: '2.0.0',
  title: 'The Agent SDK has its own package and one `systemPrompt` option',
  explanation: `Importing \`${OLD}\` fails from 2.0.25. The import and the dependency become \`${CURRENT}\`, after review, as you must install again; where the package is only the command line, it stays. The new SDK starts with a minimal system prompt, so each \`query()\` gets the \`claude_code\` preset along with the import. \`settingSources\` is not added.

\`customSystemPrompt\` becomes \`systemPrompt\`, and \`appendSystemPrompt\` the preset's \`append\`. Both at once are reported.`,
  example: {
    before: `import { query } from "${OLD}";\nquery({ prompt, options: { appendSystemPrompt: rules } });`,
    after: `import { query } from "${CURRENT}";\nquery({ prompt, options: { systemPrompt: { type: "preset", preset: "claude_code", append: rules } } });`,
  },
  triggers: [],
  triggersAnywhere: [SDK_PACKAGE],
  find(doc, context) {
    if (doc.kind === 'package') return manifestFindings(doc, context);
    if (doc.kind !== 'script' || !(IMPORTS_OLD.test(doc.text) || /(?:custom|append)SystemPrompt/.test(doc.text)))
      return [];
    return codeFindings(doc, OLD, CURRENT);
  },
};
