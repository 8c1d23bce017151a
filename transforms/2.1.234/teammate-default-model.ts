import { FORMER_SETTINGS } from '../../src/catalogue/settings.js';

import { propertyRange, removeProperty } from '../../src/syntax/json.js';
import { found, safe, type Transform } from '../common/kit.js';
import { mentionsOf } from '../common/prose.js';
import { settingAt } from '../common/settings.js';

const MESSAGE =
  "`teammateDefaultModel` is ignored, so teammates run on the lead's model. Put `model:` in their agent definitions instead.";

export const teammateDefaultModel: Transform = {
  id: 'teammate-default-model',
  release: FORMER_SETTINGS.teammateDefaultModel.release,
  title: '`teammateDefaultModel` is ignored',
  explanation: `A teammate whose call and definition name no model now runs on the lead's. The key is removed from settings files and reported in Markdown. It never becomes \`CLAUDE_CODE_SUBAGENT_MODEL\`, which reaches plain subagents too.`,
  example: { before: '{ "teammateDefaultModel": "sonnet", "theme": "dark" }', after: '{ "theme": "dark" }' },
  triggers: ['teammateDefaultModel'],
  facts: [MESSAGE],
  find(doc) {
    const setting = settingAt(doc, 'teammateDefaultModel');
    if (setting) return [found(propertyRange(setting), 'silent', MESSAGE, safe(removeProperty(setting)))];
    return mentionsOf(doc, /teammateDefaultModel/g).map((mention) => found(mention, 'stale', MESSAGE));
  },
};
