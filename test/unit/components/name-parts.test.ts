import { describe, expect, it } from 'vitest';
import { splitName, withoutNamespace } from '@/components/ui/name-parts';

describe('cutting a long name', () => {
  it.each([
    ['staging-prometheus', 12, ''],
    ['payments-reconciliation-eu-central-1-prometheus', 12, '1-prometheus'],
    ['payments-reconciliation-eu-central-subnet-a', 12, 'subnet-a'],
    ['providerconfigusage8439f91a37278439f91a3727', 12, '1a3727'],
    ['31a57167-1db5-4ac3-ab5c-8439f91a3727', 12, '1a3727'],
    ['arn:aws:eks:eu-central-1:123456789012:cluster/payments-prod-blue', 18, 'payments-prod-blue'],
    ['/home/ada/incidents/2026-01-01/cluster.json', 18, '01-01/cluster.json'],
  ])('keeps the end of %s', (name, longestTail, tail) => {
    expect(splitName(name, longestTail)).toEqual([name.slice(0, name.length - tail.length), tail]);
  });
});

it('leaves out only the namespace that is known', () => {
  const sentence = 'Release/a (in shop) uses Cluster/b (in shop-eu)';
  expect(withoutNamespace(sentence, 'shop')).toBe('Release/a uses Cluster/b (in shop-eu)');
  expect(withoutNamespace(sentence, undefined)).toBe(sentence);
});
