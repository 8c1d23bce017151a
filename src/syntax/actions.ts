import type { Document } from '../model/document.js';
import { oncePer } from '../support/once.js';
import { type YamlNode, yamlKey, yamlText, yamlTreeOf, yamlValue } from './yaml.js';

export const ACTION = 'anthropics/claude-code-';

/** A workflow step that runs claude-code-action or its base action. */
export interface ActionStep {
  readonly step: YamlNode;
  readonly uses: YamlNode;
  /** What follows the `@`. */
  readonly version: string;
  readonly inputs?: YamlNode;
}

export const actionStepsOf = oncePer((doc: Document): ActionStep[] =>
  doc.kind === 'yaml' && doc.text.includes(ACTION)
    ? yamlTreeOf(doc).nodes.flatMap((pair) => {
        const uses = yamlKey(pair) === 'uses' ? pair.children[1] : undefined;
        const version = /^anthropics\/claude-code-(?:base-)?action@(.+)$/.exec(yamlText(uses) ?? '')?.[1];
        const step = pair.parent as YamlNode;
        return uses && version ? [{ step, uses, version, inputs: yamlValue(step, 'with') }] : [];
      })
    : [],
);
