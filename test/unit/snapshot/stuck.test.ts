import { readdirSync } from 'node:fs';
import { expect, it } from 'vitest';
import { diagnose } from '@/lib/diagnose/diagnose';
import type { Source } from '@/lib/source/source';
import { clusterOf, throughFile } from './support';

const FOLDER = 'test/fixtures/stuck';
const dumps = readdirSync(FOLDER).filter((file) => file.endsWith('.yaml'));

it.each(dumps)('keeps the evidence of %s in a snapshot of what is stuck', (file) => {
  const source = clusterOf(`${FOLDER}/${file}`);
  const [finding] = diagnose(source.graph, { now: source.clock.now() });
  const { subject } = finding!;
  const why = ({ graph, clock }: Source) =>
    diagnose(graph, { now: clock.now(), targets: [graph.find(subject)!] });
  expect(why(throughFile(source, { targets: [subject] }))).toEqual(why(source));
});
