import { diagnose } from '@/lib/diagnose/diagnose';
import { Reports } from '@/lib/diagnose/evidence/reports';
import { ControllerFinder } from '@/lib/diagnose/finalizers/controller-finder';
import type { Graph } from '@/lib/graph/graph';
import { by } from '@/lib/graph/index-keys';
import { relationReadersOf } from '@/lib/graph/lookup';
import { listingOf } from '@/lib/model/manager';
import { typeKey, type Ref } from '@/lib/model/ref';
import { conditionOf, finalizersOf, type Resource } from '@/lib/model/resource';
import { withPrerequisites } from './surroundings';

interface Subject {
  /** All that would go. */
  members: Resource[];
  /** Those, and all that they wait for. */
  covered: Resource[];
  targets: Ref[];
  now: number;
}

interface Evidence {
  kept: Set<Resource>;
  /** The name keys that were looked up and not found. */
  absent: Set<string>;
}

const NAME_INDEX = 'name:';

/** Adds what a diagnosis reads with no edge to follow: controllers, webhooks, Events, and objects by name. */
export function gatherEvidence(graph: Graph, near: Set<Resource>, subject: Subject): Evidence {
  const { covered, members, targets, now } = subject;
  const named = new Set<Resource>();
  const absent = new Set<string>();
  const noting = notingNames(graph, near, (key, found) => {
    if (found) named.add(found);
    else absent.add(key);
  });
  for (const target of targets) noting.find(target);
  diagnose(noting, { now, targets: members });
  diagnose(noting, { now });

  const witnesses = [...named, ...controllersOf(graph, near, now), ...clusterHealth(graph)];
  const kept = withPrerequisites(graph, [...near, ...witnesses, ...endpointsOf(graph, [...named])]);
  const reports = new Reports(graph);
  for (const resource of new Set([...covered, ...witnesses])) {
    for (const event of reports.eventsAbout(resource)) kept.add(event);
  }

  // What these name and do not find has to stay missing. What they do find may be left out.
  const reading = notingNames(graph, kept, (key, found) => {
    if (!found) absent.add(key);
  });
  for (const resource of kept) {
    for (const relation of relationReadersOf(graph.ecosystems)) relation(resource, reading);
    for (const { ref } of listingOf(resource).values()) reading.find(ref);
  }
  return { kept, absent };
}

/** The graph as seen from some of its objects, telling of each look-up by name. */
function notingNames(
  graph: Graph,
  resources: Iterable<Resource>,
  note: (nameKey: string, found: Resource | undefined) => void,
): Graph {
  const view = Object.create(graph) as Graph;
  view.resources = () => resources;
  view.edgesFrom = graph.edgesFrom.bind(graph);
  view.edgesTo = graph.edgesTo.bind(graph);
  view.all = (key) => {
    const found = graph.all(key);
    if (key.startsWith(NAME_INDEX)) note(key.slice(NAME_INDEX.length), found[0]);
    return found;
  };
  return view;
}

function controllersOf(graph: Graph, resources: Iterable<Resource>, now: number): Resource[] {
  const finder = new ControllerFinder(graph, now);
  const controllers = new Set(
    [...resources].flatMap((resource) =>
      [...finalizersOf(resource), ...[resource.traits.external?.finalizer ?? []].flat()].map((finalizer) =>
        finder.of(resource, finalizer),
      ),
    ),
  );
  return [...controllers]
    .flatMap(({ ref, workload }) => [ref && graph.find(ref), workload])
    .filter((resource) => resource !== undefined);
}

/** The few objects that can hold up any deletion, and that a diagnosis looks through as a whole. */
function clusterHealth(graph: Graph): Resource[] {
  const deadApis = graph
    .all(by.type('APIService.apiregistration.k8s.io'))
    .filter((service) => conditionOf(service, 'Available')?.status === 'False');
  const webhooks = ['Validating', 'Mutating'].flatMap((type) =>
    graph.all(by.type(`${type}WebhookConfiguration.admissionregistration.k8s.io`)),
  );
  // One Lease is what shows that the time in a dump is exact.
  const lease = graph.catalog.isComplete ? [] : graph.all(by.type('Lease.coordination.k8s.io')).slice(0, 1);
  return [...deadApis, ...webhooks, ...lease];
}

function endpointsOf(graph: Graph, resources: Resource[]): Resource[] {
  const services = resources.filter(({ ref }) => typeKey(ref) === 'Service');
  return graph
    .all(by.type('EndpointSlice.discovery.k8s.io'))
    .filter(({ ref, metadata }) =>
      services.some(
        (service) =>
          service.ref.namespace === ref.namespace &&
          service.ref.name === metadata.labels?.['kubernetes.io/service-name'],
      ),
    );
}
