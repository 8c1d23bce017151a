import { RULES } from '../../transforms/index.js';
import { NEWEST_RELEASE } from '../catalogue/releases.js';
import { examine } from '../doctor/diagnose.js';
import { MACHINE_CHECKS } from '../doctor/machine.js';
import { renderDiagnosis } from '../report/diagnosis.js';
import { workingFolder } from '../workspace/locations.js';
import { exitCodeOf, type Format, print, printMachine, reportStyle } from './output.js';
import { commandFor } from './selection.js';

export async function doctor({
  path,
  format,
  check,
}: {
  path?: string;
  format: Format;
  check?: boolean;
}): Promise<number> {
  const { diagnosis, documents } = examine({ path });
  const { target, scanned, skipped, findings, ...details } = diagnosis;
  const report = {
    cwd: workingFolder(),
    target,
    scanned,
    skipped,
    findings,
    documents,
    changed: 0,
    remarks: [],
    details,
  };
  // Without `--to`, the main command would remove what the installed release still needs.
  const command = commandFor(
    { paths: path ? [path] : [], to: target === NEWEST_RELEASE ? undefined : target },
    '--dry-run',
  );
  if (format === 'text') print(renderDiagnosis(diagnosis, documents, command, reportStyle()));
  else printMachine(format, report, [...RULES, ...MACHINE_CHECKS]);
  return exitCodeOf(report, Boolean(check));
}
