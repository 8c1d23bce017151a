import { isOff, isOn, VARIABLES } from '../../src/catalogue/variables.js';
import type { Context, Document } from './kit.js';
import { inEffect } from './usage.js';

export const FORKS_OFF = `${VARIABLES.fork.name}=0`;

/** A spawn then takes `run_in_background` again. */
export const hasForksOff = (doc: Document, context: Context): boolean =>
  isOff(inEffect(doc, VARIABLES.fork.name, context)?.value || '1');

export const hasNoBackground = (doc: Document, context: Context): boolean =>
  isOn(inEffect(doc, VARIABLES.noBackgroundTasks.name, context)?.value);
