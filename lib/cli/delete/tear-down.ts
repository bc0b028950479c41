import { messageOf } from '@/lib/model/problem';
import { noWitness } from '@/lib/run/teardowns';
import type { OpenSource } from '@/lib/server/opened';
import type { State } from '@/lib/state/state';
import { connect } from '../connect';
import { EXIT } from '../exit';
import type { SourceOptions } from '../options';
import { printAnswer } from '../output';
import { parseProposal, type Proposal } from '../proposal';
import { tellOfMisspeltKinds } from '../rules-option';
import { onStopSignal } from '../signals';
import { joinState, type StateOptions } from '../state-options';
import { safe, tell } from '../terminal';
import { untilSynced } from '../text/first-sync';
import { carryOut, unlessStopped, type CarryOutOptions } from './carry-out';
import { failureOf, outcomeOf, type Saveable } from './outcome';
import { openReportFolder, saveReport } from './report-folder';

type Options = SourceOptions & StateOptions & CarryOutOptions & { report?: string };

/** The whole of `delete`. */
export async function tearDown(words: string[], options: Options): Promise<void> {
  await followThrough(await parseProposal(words, options, { mayResume: true }), options);
}

/** From the moment that it connects, every way of ending leaves a report. */
export async function followThrough(
  propose: (opened: OpenSource) => Promise<Proposal>,
  options: Options,
): Promise<void> {
  const folder = options.report === undefined ? undefined : await openReportFolder(options.report);
  const stop = new AbortController();
  const stopListening = onStopSignal(() =>
    stop.abort(new Error('Stopped by a signal, before anything was deleted.')),
  );
  let state: State | undefined;
  let opened: OpenSource | undefined;

  /** A report that cannot be saved must not hide how the teardown went. Returns whether all is well. */
  async function save(outcome: () => Promise<Saveable> | Saveable): Promise<boolean> {
    try {
      if (folder !== undefined) await saveReport(folder, await outcome(), opened, options.messages);
      return true;
    } catch (error) {
      tell(safe(`error: The report could not be saved: ${messageOf(error)}`));
      return false;
    }
  }

  try {
    state = await unlessStopped(joinState(options), stop.signal);
    opened = await unlessStopped(connect({ ...options, witness: noWitness }, state), stop.signal);
    await unlessStopped(untilSynced(opened.source), stop.signal);
    tellOfMisspeltKinds(opened.source.graph);
    const proposal = await unlessStopped(propose(opened), stop.signal);
    const run = await carryOut(opened, proposal, options, stop.signal);
    const outcome = await outcomeOf(opened, proposal, run, options);
    const isSaved = await save(() => outcome);
    await printAnswer(outcome, options);
    process.exitCode = outcome.exitCode === EXIT.done && !isSaved ? EXIT.error : outcome.exitCode;
  } catch (error) {
    await save(() => failureOf(error, opened, options));
    throw error;
  } finally {
    stopListening();
    await opened?.close();
    state?.close();
  }
}
