import { afterAll } from 'vitest';

// Routes that are called in the test's process write their audit lines to its output. `captureAudit` still sees them.
const { stdout } = process;
const { write } = stdout;
stdout.write = ((...args: Parameters<typeof write>) =>
  String(args[0]).startsWith('{"type":"audit"') || write.apply(stdout, args)) as typeof write;

afterAll(() => void (stdout.write = write));
