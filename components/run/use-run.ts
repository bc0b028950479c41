import { useEffect, useState } from 'react';
import type { PlanOptions, Step } from '@/lib/plan/plan';
import type { RunEvent } from '@/lib/run/events';
import { applyEvents, isUnfinished, type Run } from '@/lib/run/run';
import { dataOf, listen } from '../api/listen';
import { request, RequestError } from '../api/request';
import { useApiUrl } from '../api/use-api';
import { POLL_MS } from '../api/use-topic';
import { useRuns } from './use-runs';

/** A large run sends thousands of events a second, and each drawing covers all that came meanwhile. */
const BATCH_MS = { small: 100, large: 500 };
const LARGE_RUN_STEPS = 500;

interface RunState {
  run?: Run;
  /** The run's steps without their states: this changes only when a step is added. */
  planned?: readonly Step[];
  /** What its plan was made with. */
  options?: PlanOptions;
  error?: RequestError;
}

function vanished(): RequestError {
  return new RequestError(
    'not-found',
    'This run can no longer be found. Its journal has been removed, or you may no longer see its targets.',
    'A run sends nothing without its journal. Review the same teardown again to go on, and to adopt any pauses.',
  );
}

/** Follows a run, whoever resumes or cancels it. `followAgain` spares the wait after doing that from this page. */
export function useRun(id: string): RunState & { followAgain: () => void } {
  const apiUrl = useApiUrl();
  const runUrl = apiUrl(`runs/${id}`);
  const eventsUrl = apiUrl(`runs/${id}/events`);
  const [state, setState] = useState<RunState>({});
  const [round, setRound] = useState(0);

  // The stream ends when the run stops, so it is the list of runs that tells of anything later.
  const listed = useRuns().runs?.find((one) => one.id === id);
  const shown = state.run;
  const isBehind =
    listed !== undefined &&
    shown !== undefined &&
    isUnfinished(shown.status) &&
    (listed.status !== shown.status || listed.endedAt !== shown.endedAt);
  useEffect(() => {
    if (!isBehind) return undefined;
    // Not at once, since it may be the list that is behind.
    const timer = setInterval(() => setRound((earlier) => earlier + 1), POLL_MS);
    return () => clearInterval(timer);
  }, [isBehind]);

  useEffect(() => {
    let run: Run | undefined;
    let options: PlanOptions | undefined;
    let lastSeq = 0;
    let batch: RunEvent[] = [];
    let timer: number | undefined;

    function flush(): void {
      clearTimeout(timer);
      timer = undefined;
      const next = applyEvents(run, batch);
      run = next;
      batch = [];
      if (!next) return;
      setState(({ planned }) => ({
        run: next,
        options,
        planned: planned?.length === next.steps.length ? planned : next.steps,
      }));
    }

    const stop = listen(eventsUrl, (stream) => {
      stream.addEventListener('message', (message) => {
        const event = dataOf(message) as RunEvent;
        // A stream that is opened again starts from the top of the journal.
        if (event.seq <= lastSeq) return;
        lastSeq = event.seq;
        if (event.type === 'started') ({ options } = event.plan);
        batch.push(event);
        const isLarge = (run?.steps.length ?? 0) > LARGE_RUN_STEPS;
        timer ??= window.setTimeout(flush, isLarge ? BATCH_MS.large : BATCH_MS.small);
      });
      // The end of the stream arrives as an error too.
      stream.addEventListener('error', () => {
        flush();
        if (run && run.status !== 'running') {
          stop();
          return;
        }
        request(runUrl).catch((cause: unknown) => {
          const error = cause as RequestError;
          if (error.code === 'not-found') stop();
          if (run && error.code === 'not-found') setState({ error: vanished() });
          else if (error.code !== 'disconnected' && error.code !== 'not-ready') setState({ error });
          // What is shown may come from an earlier stream.
          else setState((last) => (last.run?.id === id ? last : { error }));
        });
      });
    });
    return () => {
      clearTimeout(timer);
      stop();
    };
  }, [id, runUrl, eventsUrl, round]);

  return { ...state, followAgain: () => setRound((earlier) => earlier + 1) };
}
