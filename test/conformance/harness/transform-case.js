import assert from 'node:assert/strict';
import { join } from 'node:path';
import { FIXTURES, readFiles } from '../../support/files.js';
import { findingsOf, runProduct } from './product.js';
import { session } from './session.js';

/**
 * A case named `<rule>/<fixture>`, made from `(name, shows, [files, [mended]], check)`. Without `files` it reads that
 * fixture. `mended` holds the files that a person would change on the rule's advice; otherwise `--write --unsafe` decides.
 * `check` gets the files `before` and `after`, and `both`, which runs a session on each from a function that turns
 * files into the session's options.
 */
const transformCase =
  (kind, needsRewrite) =>
  (name, shows, ...rest) => {
    const [transform] = name.split('/');
    const check = rest.pop();
    const [files, mended] = rest;
    async function run() {
      const given = files ?? readFiles(join(FIXTURES, name, 'before'));
      const { files: before, findings } = await findingsOf(transform, given);
      const own = findings.filter(({ fix }) => !needsRewrite || fix !== 'manual');
      assert(own.length > 0, `${transform} ${needsRewrite ? 'rewrites' : 'reports'} nothing in these files`);
      const { files: after, findings: left = [] } = mended
        ? await findingsOf(transform, { ...before, ...mended })
        : await runProduct(['--write', '--unsafe'], before);
      assert.deepEqual(left, [], 'the mended files are still reported');
      if (needsRewrite) assert.notDeepEqual(after, before, 'no file was rewritten');
      const both = async (optionsOf = (files) => ({ files })) => [
        await session(optionsOf(before)),
        await session(optionsOf(after)),
      ];
      await check({ before, after, findings, both });
    }
    return { name, transform, kind, shows, run };
  };

/** The old form fails or is ignored, and the rewritten form works. */
export const fixed = transformCase('fixed', true);

/** The old form is an alias, is still honoured or does nothing, so the rewrite must change no behaviour. */
export const same = transformCase('same', true);

/** There is no rewrite: the case shows the failure that is reported and, with `mended`, that the advice works. */
export const reported = transformCase('reported', false);

/** The effect itself cannot be seen through the mock. */
export const weaker = transformCase('weaker', true);
