import { CHECKS } from '../doctor/check.js';
import { diagnose } from '../doctor/diagnose.js';
import { renderDiagnosis } from '../report/diagnosis.js';
import { styleFor } from '../report/style.js';
import { exitCodeOf, type Format, print, printMachine } from './output.js';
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
  const diagnosis = await diagnose({ path });
  const { target, scanned, skipped, findings, ...details } = diagnosis;
  const report = { target, scanned, skipped, findings, changed: 0, remarks: [], details };
  if (format === 'text')
    print(
      ...renderDiagnosis(diagnosis, commandFor({ paths: path ? [path] : [] }, '--dry-run'), styleFor(process.stdout)),
    );
  else
    await printMachine(
      format,
      report,
      Object.entries(CHECKS).map(([id, title]) => ({ id, title })),
    );
  return exitCodeOf(report, Boolean(check));
}
