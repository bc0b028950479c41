import { Problem } from '@/lib/model/problem';
import { MIB, TEAM_UPLOAD_MIB } from '../limits';

/** What uploads may cost. At a team server's default it fits in the chart's memory limit, beside a large cluster. */
interface Allowance {
  /** In one file, counting lines, commas and opening brackets. What kubectl writes has far fewer for its size. */
  values: number;
  /** For the process that reads one. */
  readerHeapMib: number;
  readerMs: number;
  /** For all that are open. */
  keptBytes: number;
  /** To build the graph of one and answer from it. A server that is busy for 10 s loses its Leases. */
  busyMs: number;
}

export function allowanceFor(uploadMib: number): Allowance {
  const scale = Math.max(1, uploadMib / TEAM_UPLOAD_MIB);
  return {
    values: 4_000_000 * scale,
    readerHeapMib: Math.round(256 * scale),
    readerMs: Math.round(60_000 * scale),
    keptBytes: 128 * MIB * scale,
    busyMs: 3000 * scale,
  };
}

/** `fault` goes on from the file's name. */
export function tooMuch(name: string, fault: string): Problem {
  return new Problem(
    'too-large',
    `${name} ${fault}.`,
    'Open it on your own machine, with: teardown --from FILE',
  );
}

export const NEEDS_MORE_MEMORY = 'has more objects and values than this server has memory for';

export function overLimit(name: string, uploadMib: number): Problem {
  return tooMuch(name, `is over this server's limit of ${uploadMib} MiB, unpacked`);
}
