// What nearly every transform needs, under one import.
export { type Context, type Hit, hit, type Impact, type Transform } from '../../src/engine/transform.js';
export { oncePer, oncePerText } from '../../src/once.js';
export type { Document } from '../../src/syntax/document.js';
export { type Edit, insert, remove, replace } from '../../src/syntax/edit.js';
export { atMostReview, type Fix, MANUAL, review, safe, safeIf } from '../../src/syntax/fix.js';
export { matchesOf, type Range, rangeOf, tailOf, textOf } from '../../src/syntax/range.js';
