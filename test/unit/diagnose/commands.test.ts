import { execFileSync } from 'node:child_process';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { diagnose } from '@/lib/diagnose/diagnose';
import { describeFinalizer } from '@/lib/diagnose/finalizers/describe-finalizer';
import { changeFor } from '@/lib/diagnose/remedies/change';
import { quote } from '@/lib/diagnose/remedies/commands';
import { SHIPPED } from '@/lib/ecosystems';
import { destroysExternalResource } from '@/lib/model/resource';
import { deleted, deployment, held, liveGraph, managed, NOW, object, widget, withMeta } from './objects';

/** The words that a shell makes of a command line. */
function wordsOf(line: string): string[] {
  return execFileSync('sh', ['-c', `printf '%s\\0' ${line}`], { encoding: 'utf8' })
    .split('\0')
    .slice(0, -1);
}

describe('commands', () => {
  it('quotes any text so that a shell reads it back as one word', () => {
    const words = fc.sample(fc.string({ unit: fc.constantFrom(...`ab '"\\$()\`;&|<>*?~#!{}=-é`) }), {
      seed: 7,
      numRuns: 500,
    });
    expect(wordsOf(words.map(quote).join(' '))).toEqual(words);
  });

  it('lets no line break or escape sequence through', () => {
    expect(quote('a\nb\x1b[2J\u202e')).toBe("'a\ufffdb\ufffd[2J\ufffd'");
  });

  it('names the context, and tests the UID and the finalizer before removing it', () => {
    const stuck = withMeta(deleted(held(widget('shop/w'), "it's")), { name: '$(echo no)' });
    const [finding] = diagnose(liveGraph([stuck]), { now: NOW, context: 'prod eu' });
    const patch = [
      { op: 'test', path: '/metadata/uid', value: stuck.metadata.uid },
      { op: 'test', path: '/metadata/finalizers/1', value: "it's" },
      { op: 'remove', path: '/metadata/finalizers/1' },
    ];
    expect(wordsOf(finding!.remedies.at(-1)!.commands[0]!)).toEqual([
      ...['kubectl', '--context=prod eu', 'patch', 'widget.acme.io/$(echo no)', '-n', 'shop'],
      ...['--type=json', '-p', JSON.stringify(patch)],
    ]);
  });
});

describe('orphaning', () => {
  it.each([
    ['d', {}],
    ['d', { deletionPolicy: 'Delete', managementPolicies: ['*'] }],
    ['d', { deletionPolicy: 'Orphan', managementPolicies: ['Observe', 'Delete'] }],
    ['d', { managementPolicies: [] }],
    ['shop/d', { managementPolicies: ['*'] }],
    ['shop/d', { managementPolicies: ['Delete'] }],
  ])('keeps the external resource of %s with %j, without pausing it', (path, spec) => {
    const { patch } = changeFor({ type: 'orphan' }, SHIPPED.toResource(managed('Disk', path, spec)))!;
    const after = SHIPPED.toResource(managed('Disk', path, { ...spec, ...(patch.spec as object) }));
    expect(destroysExternalResource(after)).toBe(false);
    expect(after.spec?.managementPolicies).not.toEqual([]);
    if (path.includes('/')) expect(after.spec?.deletionPolicy).toBeUndefined();
  });
});

describe('the finalizer catalogue', () => {
  const described = (kind: string, finalizer: string) => {
    const group = kind === 'HelmRelease' ? 'helm' : 'kustomize';
    const carrier = object(`${group}.toolkit.fluxcd.io/v1`, kind, 'shop/x');
    const graph = liveGraph([
      carrier,
      deployment('flux-system/helm-controller', 1, 1),
      deployment('flux-system/kustomize-controller', 1),
    ]);
    return describeFinalizer(graph, graph.get(carrier.metadata.uid!)!, finalizer);
  };

  it('tells apart controllers that share a finalizer, and says whether each runs', () => {
    expect(described('HelmRelease', 'finalizers.fluxcd.io')).toMatchObject({
      state: 'running',
      controller: { name: 'helm-controller' },
    });
    expect(described('Kustomization', 'finalizers.fluxcd.io')).toMatchObject({
      state: 'down',
      evidence: 'Deployment/kustomize-controller (in flux-system) has no ready Pod.',
    });
  });

  it('matches families of finalizers, and words what it has not verified as likely', () => {
    expect(described('Bucket', 'finalizers.s3.services.k8s.aws/Bucket').loss).toBe(
      'Most likely, the AWS resource is left behind.',
    );
  });

  it('does not call a controller missing that a managed cluster hides', () => {
    expect(described('NodeClaim', 'karpenter.sh/termination')).toMatchObject({
      removedBy: 'likely Karpenter',
      state: 'unknown',
    });
  });

  it('claims nothing of a finalizer that it does not know', () => {
    expect(described('Widget', 'acme.io/cleanup')).toMatchObject({ removedBy: undefined, state: 'unknown' });
  });
});
