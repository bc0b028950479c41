import clsx from 'clsx';
import type { ReactNode } from 'react';
import { RELATIONS } from '@/lib/graph/relations';
import type { Condition } from '@/lib/model/kept-fields';
import { describeData } from '@/lib/plan/describe';
import type { External } from '@/lib/plan/plan';
import type { Related, ResourceDetails } from '@/lib/view/details';
import { HeldUpBy } from '../../stuck/held-up-by';
import { Facts } from '../../ui/facts';
import { MarkLabel } from '../../ui/mark';
import { Breakable, ShortRef } from '../../ui/names';
import { Quote } from '../../ui/quote';
import { Section } from '../../ui/section';
import { Ago } from '../../ui/time';
import { isAbsent, markOfNode } from '../node-marks';
import { HazardList } from './hazard-list';

type OnSelect = (id: string) => void;

export function ResourceFacts({
  details,
  onSelect,
}: {
  details: ResourceDetails;
  onSelect: OnSelect;
}): ReactNode {
  const { node, createdAt, deletingSince, external, reason, finalizers, conditions, labels, related } =
    details;
  return (
    <div className="flex flex-col gap-5 p-4">
      <HeldUpBy uid={node.id} />
      <Facts
        facts={{
          Namespace: node.ref?.namespace,
          API: node.ref && <Breakable text={node.ref.apiVersion} />,
          Created: createdAt && <Ago time={createdAt} />,
          'Delete sent': deletingSince && <Ago time={deletingSince} />,
          'In the cloud': external && inTheCloud(external),
          Reason: reason,
        }}
      />
      <HazardList details={details} />
      {conditions.length > 0 && (
        <Section title="Conditions">
          {conditions.map((condition, index) => (
            <ConditionRow key={index} condition={condition} />
          ))}
        </Section>
      )}
      <Tags title="Finalizers" tags={finalizers} />
      {related.map((group) => (
        <RelatedList key={`${group.relation} ${group.direction}`} related={group} onSelect={onSelect} />
      ))}
      <Tags title="Labels" tags={Object.entries(labels).map(([key, value]) => `${key}=${value}`)} />
    </div>
  );
}

function ConditionRow({ condition: { type, status, reason, message } }: { condition: Condition }): ReactNode {
  return (
    <div className="flex flex-col gap-1">
      <p className="flex flex-wrap justify-between gap-x-3 wrap-anywhere">
        {type}
        <span className="text-muted">{[status, reason].filter(Boolean).join(' · ')}</span>
      </p>
      {message && <Quote>{message}</Quote>}
    </div>
  );
}

function RelatedList({ related, onSelect }: { related: Related; onSelect: OnSelect }): ReactNode {
  const { relation, direction, nodes, total } = related;
  return (
    <Section title={RELATIONS[relation].headings[direction]} count={total > 1 ? total : undefined}>
      <ul className="-mx-2 -mt-1">
        {nodes.map((node) => (
          <li key={node.id}>
            <button
              type="button"
              disabled={isAbsent(node)}
              onClick={() => onSelect(node.id)}
              className="enabled:hover:bg-wash flex h-7 w-full items-center justify-between gap-3 rounded-md px-2"
            >
              <ShortRef of={node} />
              <MarkLabel mark={markOfNode(node)} className={clsx(node.state === 'present' && 'hidden!')} />
            </button>
          </li>
        ))}
        {total > nodes.length && <li className="text-muted px-2 py-1">and {total - nodes.length} more</li>}
      </ul>
    </Section>
  );
}

function Tags({ title, tags }: { title: string; tags: string[] }): ReactNode {
  if (tags.length === 0) return null;
  return (
    <Section title={title}>
      <ul className="flex flex-wrap gap-1">
        {tags.map((tag, index) => (
          <li key={index} className="bg-wash rounded px-1.5 py-0.5 text-xs wrap-anywhere">
            {tag}
          </li>
        ))}
      </ul>
    </Section>
  );
}

function inTheCloud(external: External): string {
  if (external.why) return `Unknown. ${external.why}`;
  const data = describeData(external);
  return `${external.name}, ${external.fate} when this is deleted${data ? ` (${data})` : ''}`;
}
