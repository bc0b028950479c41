// Routes that are called in the test's process write their audit lines to its output. `captureAudit` still sees them.
const write = process.stdout.write.bind(process.stdout);
process.stdout.write = ((...args: Parameters<typeof write>) =>
  String(args[0]).startsWith('{"type":"audit"') || write(...args)) as typeof write;

export {};
