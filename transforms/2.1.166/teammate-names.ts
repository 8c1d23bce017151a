import { releaseSpan } from '../../src/catalogue/releases.js';
import { groupsByKey } from '../../src/support/grouped.js';
import { callsOf, literalOf } from '../../src/syntax/calls.js';
import { SPAWN, spawnsWith } from '../common/calls.js';
import {
  type Document,
  type Fix,
  found,
  MANUAL,
  oncePer,
  oncePerText,
  replace,
  review,
  type Transform,
} from '../common/kit.js';

const VALID = /^[A-Za-z0-9][\w-]{0,63}$/;
const PLACEHOLDER = /[{<[$*|]|\.\.\.|…|^$/;
const REFUSED = 'This name is refused, so the spawn fails. Use only ASCII letters, digits, "-" and "_".';
/** The first release seen to refuse each. */
const RESERVED = new Map([
  ['main', '2.1.240'],
  ['team-lead', '2.1.251'],
  ['user', '2.1.287'],
  ['system', '2.1.287'],
]);

const usesByName = oncePer((doc: Document) => {
  const uses = callsOf(doc).flatMap((call) =>
    call.args.flatMap(
      (arg) => (/^(?:name|to|recipient|owner|task_id)$/.test(arg.key ?? '') && literalOf(doc, call, arg)) || [],
    ),
  );
  return groupsByKey(uses, ({ text }) => text);
});

/** Renames the teammate in every call of the file that spawns, addresses or assigns it. */
function rename(doc: Document, name: string): Fix {
  const slug = name
    .trim()
    .replace(/[^\w-]+/g, '-')
    .replace(/^[-_]+|-+$/g, '');
  if (/[^ -~]/.test(name) || !VALID.test(slug) || RESERVED.has(slug)) return MANUAL;
  return { ...review(), edits: (usesByName(doc).get(name) ?? []).map((use) => replace(use, slug)) };
}

export const teammateNames: Transform = {
  id: 'teammate-names',
  ...releaseSpan(['2.1.166', ...RESERVED.values()]),
  title: 'Some teammate names are refused',
  explanation:
    'A name has at most 64 ASCII letters, digits, `-` and `_`; `main`, `team-lead`, `user` and `system` are reserved. Any other fails the spawn. An ASCII name is respelled in all the calls of its file, after review.',
  example: {
    before: 'Agent(name: "code reviewer", prompt: "Review it")',
    after: 'Agent(name: "code-reviewer", prompt: "Review it")',
  },
  triggers: SPAWN,
  facts: [
    'A `name` has only ASCII letters, digits, "-" and "_", and is not "main", "team-lead", "user" or "system". Rename it wherever it is addressed.',
  ],
  find(doc) {
    const fixFor = oncePerText((name) => rename(doc, name));
    return spawnsWith(doc, 'name').flatMap(({ call, arg }) => {
      const name = literalOf(doc, call, arg)?.text ?? '';
      const release = RESERVED.get(name.toLowerCase());
      const reserved = `"${name}" is a reserved name, so this spawn fails. Choose another, here and wherever it is addressed.`;
      if (release) return { ...found(arg, 'error', reserved), release };
      return VALID.test(name) || PLACEHOLDER.test(name) ? [] : found(arg, 'error', REFUSED, fixFor(name));
    });
  },
};
