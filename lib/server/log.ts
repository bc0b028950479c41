import pino from 'pino';
import { withControlsEscaped } from '@/lib/model/json-text';
import { logLevel } from './log-level';

/** JSON lines on standard error. Written at once, so that none is lost when the process ends. */
export const log = pino(
  {
    level: logLevel() ?? 'info',
    base: null,
    timestamp: pino.stdTimeFunctions.isoTime,
    formatters: { level: (level) => ({ level }) },
  },
  { write: (line) => void process.stderr.write(withControlsEscaped(line)) },
);
