import { FORMER_VARIABLES, type FormerVariable, type FormerVariableName } from '../../src/catalogue/variables.js';
import { isSaidGone } from '../../src/prose/stance.js';
import { type VariableUse, variableUses } from '../../src/syntax/variables.js';
import { type Document, type Fix, type Hit, hit, MANUAL, replace, safeIf } from './kit.js';

export const currentUses = (doc: Document, name: string): VariableUse[] =>
  variableUses(doc, name).filter((use) =>
    doc.kind === 'markdown' ? !isSaidGone(doc, use) : use.value !== undefined || use.isRead,
  );

/** In a script, only a standalone assignment that nothing reads again is safe to remove. */
export function dropAssignment(use: VariableUse, uses: readonly VariableUse[], isHarmless = true): Fix {
  if (!use.removal || uses.some((other) => other.isRead)) return MANUAL;
  return safeIf(isHarmless && use.standalone, use.removal);
}

export function formerVariableHits(doc: Document, name: FormerVariableName): Hit[] {
  const { release, successor }: FormerVariable = FORMER_VARIABLES[name];
  const uses = currentUses(doc, name);
  return uses.map((use) => {
    if (!successor)
      return { ...hit(use, 'stale', `${name} has no effect any more. Remove it.`, dropAssignment(use, uses)), release };
    // With both names set, their values may differ.
    const fix = doc.text.includes(successor)
      ? dropAssignment(use, uses, false)
      : safeIf(
          uses.every((other) => other.value !== undefined),
          ...uses.map((other) => replace(other.name, successor)),
        );
    return { ...hit(use, 'stale', `${name} is the old name of ${successor}. Use the new one.`, fix), release };
  });
}
