import { failsCheck } from '../model/finding.js';
import type { Report } from '../report/report.js';

export type Format = 'text' | 'json' | 'sarif' | 'github';

const joined = (sections: readonly string[]): string => {
  const text = sections.filter(Boolean).join('\n\n');
  return text && `${text}\n`;
};

/** The report. */
export const print = (...sections: string[]): void => void process.stdout.write(joined(sections));

/** Progress, questions and errors. */
export const tell = (...sections: string[]): void => void process.stderr.write(joined(sections));

export async function printMachine(
  format: Exclude<Format, 'text'>,
  report: Report,
  rules: readonly { id: string; title: string }[],
): Promise<void> {
  const { MACHINE_FORMATS } = await import('../report/machine.js');
  print(MACHINE_FORMATS[format](report, new Map(rules.map((rule) => [rule.id, rule.title]))));
}

/** A file that could not be checked outranks findings, so that CI can tell the two apart. */
export function exitCodeOf(report: Pick<Report, 'skipped' | 'findings'>, isCheck: boolean): number {
  if (report.skipped.some((file) => file.loaded)) return 2;
  return isCheck && report.findings.some(failsCheck) ? 1 : 0;
}
