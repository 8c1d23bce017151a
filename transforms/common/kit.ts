// What nearly every transform needs, under one import.
export type { Context, Transform } from '../../src/engine/transform.js';
export type { Document } from '../../src/model/document.js';
export { type Edit, insert, remove, replace } from '../../src/model/edit.js';
export { type Draft, found, type Impact } from '../../src/model/finding.js';
export { atMostReview, type Fix, MANUAL, review, safe, safeIf } from '../../src/model/fix.js';
export { matchesOf, type Range, rangeOf, tailOf, textOf } from '../../src/model/range.js';
export { once, oncePer, oncePerText } from '../../src/support/once.js';
