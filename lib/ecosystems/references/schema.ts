import type { FieldTarget, FieldTargets } from '@/lib/graph/catalog';
import { isRecord, type KubeObject } from '@/lib/model/kube-object';
import { pathTo } from './mentions';

const DEEPEST = 24;
const UPJET = /^References? to (?:an? )?(\w+) in (\w+) to populate (\w+)/;
/** Config Connector says it of the `external` inside a reference, in several wordings. */
const CONFIG_CONNECTOR = /(?:field of an?|externally managed) `?([A-Z]\w+)`? resource/;

/** All that is kept of a CRD's schema: the kind that each field points at, where a description says. */
export function fieldTargetsIn({ spec }: KubeObject): FieldTargets {
  const targets = new Map<string, FieldTarget>();

  function visit(schema: unknown, path: string, depth: number): void {
    if (!isRecord(schema) || depth > DEEPEST) return;
    visit(schema.items, path, depth + 1);
    for (const [field, child] of Object.entries(propertiesOf(schema))) {
      const here = pathTo(path, field);
      const [, kind, service, populated] = UPJET.exec(descriptionOf(child)) ?? [];
      const [, external] = (field === 'external' && CONFIG_CONNECTOR.exec(descriptionOf(child))) || [];
      if (kind && populated) note({ kind, service }, here, pathTo(path, populated));
      else if (external) note({ kind: external }, here, path);
      else visit(child, here, depth + 1);
    }
  }

  function note(target: FieldTarget, ...paths: string[]): void {
    // A copy, since a match would keep its whole description in memory.
    const copy = structuredClone(target);
    for (const path of paths) targets.set(path, copy);
  }

  const versions: unknown[] = isRecord(spec) && Array.isArray(spec.versions) ? spec.versions : [];
  for (const version of versions) {
    const schema = isRecord(version) && isRecord(version.schema) && version.schema.openAPIV3Schema;
    visit(propertiesOf(schema).spec, '', 0);
  }
  return targets;
}

function propertiesOf(schema: unknown): Record<string, unknown> {
  return isRecord(schema) && isRecord(schema.properties) ? schema.properties : {};
}

function descriptionOf(schema: unknown): string {
  return isRecord(schema) && typeof schema.description === 'string'
    ? schema.description.replace(/\s+/g, ' ')
    : '';
}
