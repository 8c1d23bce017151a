import { compareReleases } from '../src/catalogue/releases.js';
import type { Description, Transform } from '../src/engine/transform.js';

const MODULES = import.meta.glob<object>(['./*/*.ts', './*/*/index.ts', '!./common/**'], { eager: true });

const isRule = (value: unknown): value is Description => value instanceof Object && 'id' in value && 'title' in value;

/** Every rule that a module exports, alone or in an array, oldest release first. Other modules are helpers. */
export const RULES: readonly Description[] = Object.values(MODULES)
  .flatMap((module) => Object.values(module).flat())
  .filter(isRule)
  .sort((a, b) => compareReleases(a.release ?? '0.0.0', b.release ?? '0.0.0'));

/** Their order does not matter: each reads the original text, and the engine composes their edits. */
export const TRANSFORMS: readonly Transform[] = RULES.filter((rule): rule is Transform => 'find' in rule);
