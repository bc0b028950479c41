import type { Leak, LeakReport } from '@/lib/plan/leak-report';
import type { Redactor } from './redactor';

/** Someone who may not list all that is left is told so, and not how much it is. */
export function redactLeaks(report: LeakReport, redact: Redactor): LeakReport {
  if (!redact.visibility.isPartial) return report;
  const visible = (leaks: readonly Leak[]): Leak[] =>
    leaks
      .filter(({ ref }) => !redact.hides(ref))
      .map((leak) => ({ ...leak, message: redact.message(leak.message) }));
  const shown = { ...report, leaks: visible(report.leaks), earlier: visible(report.earlier) };
  if (shown.leaks.length === report.leaks.length) return shown;
  return {
    ...shown,
    message: `Destroying this cluster ${report.status === 'leaks' ? 'would' : 'could'} leave resources in the cloud.`,
    unread: [...report.unread, 'Some of what would be left belongs to objects that you may not see.'],
  };
}
