import { releaseSpan } from '../../src/catalogue/releases.js';
import { type Call, callsOf, literalOf } from '../../src/syntax/calls.js';
import { SPAWN, spawnsWith } from '../shared/calls.js';
import { type Document, type Fix, hit, MANUAL, oncePerText, replace, review, type Transform } from '../shared/kit.js';

const VALID = /^[A-Za-z0-9][\w-]{0,63}$/;
const PLACEHOLDER = /[{<[$*|]|\.\.\.|…|^$/;
/** The first release seen to refuse each. */
const RESERVED = new Map([
  ['main', '2.1.240'],
  ['team-lead', '2.1.251'],
  ['user', '2.1.287'],
  ['system', '2.1.287'],
]);

/** Renames the teammate in every call of the file that spawns, addresses or assigns it. */
function rename(doc: Document, name: string): Fix {
  const slug = name
    .trim()
    .replace(/[^\w-]+/g, '-')
    .replace(/^[-_]+|-+$/g, '');
  if (/[^ -~]/.test(name) || !VALID.test(slug) || RESERVED.has(slug)) return MANUAL;
  const uses = (call: Call) =>
    call.args
      .filter((arg) => /^(?:name|to|recipient|owner|task_id)$/.test(arg.key ?? ''))
      .map((arg) => literalOf(doc, call, arg));
  return review(
    ...callsOf(doc)
      .flatMap(uses)
      .flatMap((use) => (use?.text === name ? [replace(use, slug)] : [])),
  );
}

export const teammateNames: Transform = {
  id: 'teammate-names',
  ...releaseSpan(['2.1.166', ...RESERVED.values()]),
  title: 'Some teammate names are refused',
  explanation:
    'A name has at most 64 ASCII letters, digits, `-` and `_`, and starts with a letter or digit; `main`, `team-lead`, `user` and `system` are reserved. Any other name fails the spawn. An ASCII name is respelled in all the calls of its file (review, as sentences may use it too); the rest is reported.',
  example: {
    before: 'Agent(name: "code reviewer", prompt: "Review it")',
    after: 'Agent(name: "code-reviewer", prompt: "Review it")',
  },
  triggers: SPAWN,
  find(doc) {
    const fixFor = oncePerText((name) => rename(doc, name));
    return spawnsWith(doc, 'name').flatMap(({ call, arg }) => {
      const name = literalOf(doc, call, arg)?.text ?? '';
      const release = RESERVED.get(name.toLowerCase());
      if (release)
        return [
          {
            ...hit(
              arg,
              'error',
              `"${name}" is a reserved name, so this spawn fails. Choose another, here and wherever it is addressed.`,
            ),
            release,
          },
        ];
      if (VALID.test(name) || PLACEHOLDER.test(name)) return [];
      return [
        hit(
          arg,
          'error',
          'This name is refused, so the spawn fails. Use only ASCII letters, digits, "-" and "_".',
          fixFor(name),
        ),
      ];
    });
  },
};
