const RECHECK_MS = 2000;

/** For a stream, which outlives the rights that it began with. The first failure ends it. Returns an undo. */
export function recheck<Answer>(
  ask: () => Promise<Answer>,
  onAnswer: (answer: Answer) => void,
  onFailure: () => void,
): () => void {
  let isStopped = false;
  let timer: NodeJS.Timeout | undefined;
  async function check(): Promise<void> {
    const answer = await ask();
    if (isStopped) return;
    schedule();
    onAnswer(answer);
  }
  function schedule(): void {
    timer = setTimeout(() => void check().catch(onFailure), RECHECK_MS);
  }
  schedule();
  return () => {
    isStopped = true;
    clearTimeout(timer);
  };
}
