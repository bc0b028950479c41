import { createContext, use, useSyncExternalStore, type ReactNode } from 'react';
import { durationOf, type RunTimes } from '@/lib/run/run';

/** `45s`, `3m 20s`, `2h 5m` or `3d 4h`. With `roughly`, only the first part. */
export function formatDuration(ms: number, roughly = false): string {
  const seconds = Math.max(0, Math.round(ms / 1000));
  const parts = [
    { amount: Math.floor(seconds / 86_400), unit: 'd' },
    { amount: Math.floor(seconds / 3600) % 24, unit: 'h' },
    { amount: Math.floor(seconds / 60) % 60, unit: 'm' },
    { amount: seconds % 60, unit: 's' },
  ];
  const first = parts.findIndex(({ amount }) => amount > 0);
  if (first < 0) return '0s';
  const shown = parts.slice(first, first + (roughly ? 1 : 2));
  return shown.map(({ amount, unit }) => `${amount}${unit}`).join(' ');
}

function everySecond(tick: () => void): () => void {
  const timer = setInterval(tick, 1000);
  return () => clearInterval(timer);
}

const thisSecond = (): number => Math.floor(Date.now() / 1000) * 1000;

/** Where the clock stands, in a dump or a snapshot. */
export const FrozenTime = createContext<string | undefined>(undefined);

/** The source's time, to the second. */
export function useNow(): number {
  const frozenAt = use(FrozenTime);
  const now = useSyncExternalStore(everySecond, thisSecond, thisSecond);
  return frozenAt === undefined ? now : Date.parse(frozenAt);
}

export function Ago({ time }: { time: string }): ReactNode {
  const elapsed = useNow() - Date.parse(time);
  return (
    <time dateTime={time} title={new Date(time).toLocaleString()}>
      {Number.isNaN(elapsed) ? time : elapsed < 60_000 ? 'just now' : `${formatDuration(elapsed, true)} ago`}
    </time>
  );
}

export function LocalTime({ time }: { time: string }): ReactNode {
  const words = new Date(time).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'short' });
  return (
    <time dateTime={time} title={time}>
      {words}
    </time>
  );
}

/** With no end, it keeps counting. */
export function Elapsed({ run }: { run: RunTimes }): ReactNode {
  return formatDuration(durationOf(run, useNow()));
}
