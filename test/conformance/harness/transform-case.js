import assert from 'node:assert/strict';
import { migrated } from './product.js';
import { session } from './session.js';

/**
 * A case for one fixture, named `<transform>/<fixture>`. `check` gets the `before` and `after` files, and `both`,
 * which runs a session on each from a function that turns files into the session's options.
 */
const transformCase = (kind, needsRewrite) => (name, shows, check) => {
  const [transform] = name.split('/');
  async function run() {
    const { before, after, findings } = await migrated(name);
    const own = findings.filter(({ rule, fix }) => rule === transform && (!needsRewrite || fix !== 'manual'));
    assert(own.length > 0, `${transform} ${needsRewrite ? 'rewrites' : 'reports'} nothing in this fixture`);
    if (needsRewrite) assert.notDeepEqual(after, before, 'no file was rewritten');
    const both = async (optionsOf = (files) => ({ files })) => [
      await session(optionsOf(before)),
      await session(optionsOf(after)),
    ];
    await check({ before, after, both });
  }
  return { name, transform, kind, shows, run };
};

/** The old form fails or is ignored, and the rewritten form works. */
export const fixed = transformCase('fixed', true);

/** The old form is an alias, is still honoured or does nothing, so the rewrite must change no behaviour. */
export const same = transformCase('same', true);

/** There is no rewrite: the case shows the failure that is reported. */
export const reported = transformCase('reported', false);

/** The effect itself cannot be seen through the mock. */
export const weaker = transformCase('weaker', true);
