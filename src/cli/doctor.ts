import { RULES } from '../../transforms/index.js';
import { NEWEST_RELEASE } from '../catalogue/releases.js';
import { examine } from '../doctor/diagnose.js';
import { MACHINE_CHECKS } from '../doctor/machine.js';
import { renderDiagnosis } from '../report/diagnosis.js';
import { workingFolder } from '../workspace/locations.js';
import type { DOCTOR } from './options.js';
import { exitCodeOf, print, printMachine, reportStyle } from './output.js';
import type { Parsed } from './parse.js';
import { commandFor } from './selection.js';

export async function doctor({ path, format, check }: Parsed<typeof DOCTOR>): Promise<number> {
  const { diagnosis, documents } = examine({ path });
  const { target, scanned, skipped, findings, ...details } = diagnosis;
  const cwd = workingFolder();
  const report = { cwd, target, scanned, skipped, findings, documents, changed: 0, remarks: [], details };
  // Without `--to`, the main command would remove what the installed release still needs.
  const to = target === NEWEST_RELEASE ? undefined : target;
  const command = commandFor({ paths: path ? [path] : [], to }, '--dry-run');
  if (format === 'text') print(renderDiagnosis(diagnosis, documents, command, reportStyle()));
  else printMachine(format, report, [...RULES, ...MACHINE_CHECKS]);
  return exitCodeOf(report, Boolean(check));
}
