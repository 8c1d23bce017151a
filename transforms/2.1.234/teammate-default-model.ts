import { FORMER_SETTINGS } from '../../src/catalogue/settings.js';
import { isSaidGone } from '../../src/prose/stance.js';
import { propertyRange, removeProperty } from '../../src/syntax/json.js';
import { hit, matchesOf, rangeOf, safe, type Transform } from '../shared/kit.js';
import { settingAt } from '../shared/settings.js';

const MESSAGE =
  "`teammateDefaultModel` is ignored, so teammates run on the lead's model. Put `model:` in their agent definitions instead.";

export const teammateDefaultModel: Transform = {
  id: 'teammate-default-model',
  release: FORMER_SETTINGS.teammateDefaultModel,
  title: '`teammateDefaultModel` is ignored',
  explanation: `A teammate whose call and definition name no model now runs on the lead's. The key is removed from settings files and reported in Markdown. It never becomes \`CLAUDE_CODE_SUBAGENT_MODEL\`, which reaches plain subagents too. \`cc-migrate doctor\` looks for it in \`~/.claude.json\`, which is never written.`,
  example: { before: '{ "teammateDefaultModel": "sonnet", "theme": "dark" }', after: '{ "theme": "dark" }' },
  triggers: ['teammateDefaultModel'],
  find(doc) {
    const setting = settingAt(doc, 'teammateDefaultModel');
    if (setting) return [hit(propertyRange(setting), 'silent', MESSAGE, safe(removeProperty(setting)))];
    const mentions =
      doc.kind === 'markdown' ? matchesOf(/\bteammateDefaultModel\b/g, doc.text).map((match) => rangeOf(match)) : [];
    return mentions.filter((mention) => !isSaidGone(doc, mention)).map((mention) => hit(mention, 'stale', MESSAGE));
  },
};
