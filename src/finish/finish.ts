import { originalRange, revisedRange } from '../engine/revision.js';
import type { Open } from '../engine/settle.js';
import { type Finding, found, keyOf, MODEL_RULE, placed, worstFirst } from '../model/finding.js';
import type { Grade } from '../model/fix.js';
import { lineIndexAt, lineRange, lineStart } from '../model/lines.js';
import { type Proposal, type Reply, resolve } from '../plan/outcome.js';
import { acceptedBy, type Run } from '../plan/run.js';
import { causeOf } from '../support/errors.js';
import { groupedBy } from '../support/grouped.js';
import type { Skipped } from '../workspace/documents.js';
import { type Answer, asAnswer } from './answer.js';
import { type Judgement, judge } from './guard.js';
import { type Job, jobsOf } from './job.js';
import { secondTask, type Task, taskFor } from './task.js';

/** Resolves to `undefined` to leave a task for later. What it throws is reported for that file alone. */
export type Answerer = (task: Task) => Promise<Answer | undefined> | Answer | undefined;

export interface Finished {
  readonly run: Run;
  /** Every edit of the model: `safe` passed the guard, `review` was flagged and `manual` was refused. */
  readonly edits: readonly Finding[];
  readonly replies: readonly Reply[];
  readonly tasks: number;
  readonly unanswered: readonly Task[];
}

const AT_ONCE = 3;
/** Claude Code takes this much whole. */
const MAX_TASK_BYTES = 300_000;
const MAX_WORDS = 400;

function replyTo({ now }: Open, answer: Required<Answer>): Pick<Reply, 'kind' | 'text'> | undefined {
  const isAbout = ({ line }: { line: number }): boolean => now.line <= line && line <= now.endLine;
  const [question, why] = [answer.ask.find(isAbout)?.question, answer.keep.find(isAbout)?.why];
  if (question !== undefined) return { kind: 'ask', text: question };
  return why === undefined ? undefined : { kind: 'keep', text: why };
}

const faultsOf = ({ refusals, open }: Judgement, answer: Required<Answer>): string[] => [
  ...refusals.map(({ from, to, reason }) => `The edit of lines ${from} to ${to} was refused, as it ${reason}`),
  ...new Set(
    open
      .filter((one) => !replyTo(one, answer))
      .map(({ now }) => `Line ${now.line} is not mended, kept or asked about: ${now.message}`),
  ),
];

interface Result {
  answer?: Required<Answer>;
  unanswered?: Task;
  failure?: string;
}

/** An answer with faults is sent back once, and the better of the two counts. */
async function work(job: Job, first: Task, run: Run, answerer: Answerer): Promise<Result> {
  const result: Result = {};
  let [task, fewest] = [first, Number.POSITIVE_INFINITY];
  try {
    if (Buffer.byteLength(task.text) > MAX_TASK_BYTES) throw new Error('a line of it is too long to send');
    for (let attempt = 0; attempt < 2 && fewest > 0; attempt++) {
      const given = await answerer(task);
      if (given === undefined) return { ...result, unanswered: task };
      const answer = asAnswer(given);
      const faults = faultsOf(judge(job, answer, run.survey), answer);
      if (faults.length <= fewest) [result.answer, fewest] = [answer, faults.length];
      task = secondTask(first, answer, faults);
    }
    return result;
  } catch (error) {
    return { ...result, failure: causeOf(error) };
  }
}

/** What an answer means for one file. */
function applied(job: Job, answer: Required<Answer>, { survey }: Run) {
  const { base } = job;
  const { changes, refusals, open } = judge(job, answer, survey);
  const at = (from: number, to: number, fix: Grade, message: string): Finding => {
    const [first = 1, last = 1] = [from, to].map((line) => Math.min(job.to, Math.max(job.from, Math.floor(line))));
    const end = Math.max(first, last);
    const range = originalRange(base, { start: lineStart(base.current, first - 1), end: lineStart(base.current, end) });
    const [worst] = job.asked
      .map(({ now }) => now)
      .filter(({ line }) => first <= line && line <= end)
      .sort(worstFirst);
    return placed(base.original, { rule: MODEL_RULE, ...found(range, worst?.impact ?? 'stale', message), fix });
  };
  const words = (text: string): string => text.slice(0, MAX_WORDS).replace(/\s+/g, ' ').trim();
  const sentence = (text: string): string => words(text).replace(/[^.!?。]$/, '$&.');
  const proposals = changes.map(({ from, to, why, before, after, flag, edits: [{ start }] }): Proposal => {
    const caution = flag ?? (base.current.role === 'doc' ? 'is in a doc' : undefined);
    const message = caution ? `${sentence(why)} Check this edit: it ${caution}.` : sentence(why);
    return { finding: at(from, to, caution ? 'review' : 'safe', message), base: base.current, start, before, after };
  });
  const refused = refusals.map(({ from, to, reason }) => at(from, to, 'manual', sentence(`Refused, as it ${reason}`)));
  const onFindings = open.flatMap((one) => {
    const [reply, { path, line }] = [replyTo(one, answer), one.reported];
    return reply ? [{ path, line, key: keyOf(one.reported), kind: reply.kind, text: words(reply.text) }] : [];
  });
  const elsewhere = answer.ask
    .map(({ line, question }) => ({
      path: base.original.path,
      line: at(line, line, 'manual', '').line,
      kind: 'ask' as const,
      text: words(question),
    }))
    .filter(({ text }) => !onFindings.some((reply) => reply.text === text));
  return { file: job.file, proposals, refused, replies: [...onFindings, ...elsewhere] };
}

/** With the lines of its edits and replies as they are after a write. */
export function asWritten(finished: Finished, { files }: Run): Finished {
  const outcomes = new Map(files.map(({ doc, outcome }) => [doc.path, outcome]));
  const moved = <T extends Pick<Reply, 'path' | 'line'>>(item: T): T => {
    const outcome = outcomes.get(item.path);
    const start = outcome && revisedRange(outcome, lineRange(outcome.original, item.line - 1)).start;
    return outcome ? { ...item, line: lineIndexAt(outcome.current, start as number) + 1 } : item;
  };
  return { ...finished, edits: finished.edits.map(moved), replies: finished.replies.map(moved) };
}

/** Adds a model's edits to a run, for what its safe fixes leave. Writes nothing. */
export async function finishRun(
  run: Run,
  answerer: Answerer,
  onDone?: (done: number, of: number) => void,
): Promise<Finished> {
  const copies = groupedBy(
    jobsOf(run).map((job) => ({ job, task: taskFor(job, run) })),
    ({ task }) => task.id,
  );
  const results: Result[] = [];
  const queue = copies.entries();
  let done = 0;
  const worker = async (): Promise<void> => {
    for (const [index, [{ job, task }]] of queue) {
      results[index] = await work(job, task, run, answerer);
      onDone?.(++done, copies.length);
    }
  };
  await Promise.all(Array.from({ length: AT_ONCE }, worker));

  const perJob = copies.flatMap((same, index) => same.map(({ job }) => ({ job, ...results[index] })));
  const parts = perJob.flatMap(({ job, answer }) => (answer ? [applied(job, answer, run)] : []));
  const files = run.files.map((file) => {
    const own = parts.filter((part) => part.file === file);
    const plan = {
      ...file,
      proposals: own.flatMap((part) => part.proposals),
      replies: own.flatMap((part) => part.replies),
    };
    return own.length === 0 ? file : { ...plan, outcome: resolve(plan, acceptedBy(run.unsafe)) };
  });
  const failed = perJob.flatMap(({ job, failure }): Skipped[] =>
    failure ? [{ path: job.file.doc.path, reason: `not finished: ${failure}`, loaded: true }] : [],
  );
  return {
    run: { ...run, files, skipped: [...run.skipped, ...failed] },
    edits: parts.flatMap(({ proposals, refused }) => [...proposals.map(({ finding }) => finding), ...refused]),
    replies: parts.flatMap(({ replies }) => replies),
    tasks: copies.length,
    unanswered: results.flatMap(({ unanswered }) => unanswered ?? []),
  };
}
