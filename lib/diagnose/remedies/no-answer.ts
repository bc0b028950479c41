import type { Graph } from '@/lib/graph/graph';
import { workloadsBehind } from '@/lib/graph/workloads';
import { msg, type Message } from '@/lib/model/message';
import type { Ref } from '@/lib/model/ref';
import type { Resource } from '@/lib/model/resource';
import type { Evidence } from '../evidence';
import { errorTypeOf } from '../evidence/error-types';
import { PHRASES } from '../evidence/phrases';
import { DEPLOYMENT, healthOfWorkloads } from '../finalizers/health';
import { outageOf, partsOf, unreadyPodOf } from '../finalizers/outage';
import type { Remedy } from '../finding';
import { describe } from './commands';
import { logsOf, lookAtOutage } from './look-at';
import { instructions, offer } from './remedy';

/** Why the API server gets no answer from a webhook or an aggregated API. */
export interface NoAnswer {
  /** A sentence, with a space before it. */
  because: Message;
  remedy: Remedy;
}

/** Follows a Service to its workload and its Pod. Nothing if none is seen behind it. */
export function whyNoAnswer(graph: Graph, ref: Ref | undefined, message = ''): NoAnswer | undefined {
  const service = ref && graph.find(ref);
  const { state, workload, note } = healthOfWorkloads(service ? workloadsBehind(graph, service) : []) ?? {};
  if (!service || !workload || state === 'unknown') return undefined;
  if (state !== 'running') return down(graph, workload, note);
  const { fault, ...wording } = faultOf(workload.ref, message);
  return {
    because: msg` Its server ${workload.ref} runs${fault}.`,
    remedy: instructions({ id: 'mend', ...wording }, [logsOf(workload.ref), describe(service.ref)]),
  };
}

/** A sentence, with a space before it, if the Service or its workload is gone. */
export function serviceGone({ graph, absence }: Evidence, service?: Ref): Message | undefined {
  const found = service && graph.find(service);
  if (
    found?.spec?.selector &&
    workloadsBehind(graph, found).length === 0 &&
    absence.coversCluster(DEPLOYMENT)
  )
    return msg` No workload is behind ${found.ref}, so this is likely left over from an uninstall.`;
  const isGone =
    service && (absence.of(graph.resolve(service)) ?? absence.ofNamespace(service.namespace ?? ''));
  return isGone && msg` ${service} is gone, so this is likely left over from an uninstall.`;
}

/** The objects that `whyNoAnswer` reads. */
export function serversBehind(graph: Graph, ref: Ref): Resource[] {
  const service = graph.find(ref);
  const workloads = service ? workloadsBehind(graph, service) : [];
  return workloads.flatMap((one) =>
    (outageOf(graph, one) ?? unreadyPodOf(graph, one)) ? partsOf(graph, one) : one,
  );
}

function down(graph: Graph, workload: Resource, note = 'is not running'): NoAnswer {
  const { ref, spec } = workload;
  const outage = outageOf(graph, workload);
  const { pod, note: fault } = outage ?? unreadyPodOf(graph, workload) ?? {};
  const because = msg` Its server ${ref} ${note}${pod && fault ? msg`: ${pod.ref} ${fault}` : ''}.`;
  const wording = {
    id: 'mend',
    title: outage?.title ?? msg`Read the log of ${ref}, and get it ready again`,
    consequence: 'Once it runs, the deletion goes on by itself.',
  };
  if (spec?.replicas === 0)
    return {
      because,
      remedy: offer({ ...wording, title: msg`Scale ${ref} up again` }, { type: 'scale-up' }, [workload]),
    };
  return {
    because,
    remedy: instructions(wording, outage ? lookAtOutage(outage) : [describe(ref), logsOf(ref)]),
  };
}

/** The step at which the call fails tells the network from the server. */
function faultOf(server: Ref, message: string): Pick<Remedy, 'title' | 'consequence'> & { fault: string } {
  const [, number] = PHRASES.port.exec(message) ?? [];
  const port = number ? `port ${number}` : 'the port';
  if (PHRASES.certificate.test(message))
    return {
      fault: ', but the API server does not trust its certificate',
      title: msg`Renew the certificate of ${server}, or the caBundle that has to match it`,
      consequence: 'Many servers make a new certificate as they start.',
    };
  if (PHRASES.cannotOpenConnection.test(message))
    return {
      fault: ', but no connection to it opens, so a firewall or a NetworkPolicy is likely in the way',
      title: msg`Open the network path from the control plane to ${port} of ${server}`,
      consequence:
        "A managed control plane may reach only a few ports of the nodes, and no Pod on an overlay network. Allow the Pod's own port in the firewall, the security group and any NetworkPolicy, or run the Pod on the host's network.",
    };
  if (PHRASES.connectionRefused.test(message))
    return {
      fault: ', but refuses the connection',
      title: msg`Make ${server} listen on the port that its Service sends to`,
      consequence:
        'Its webhook or API may be turned off, or the Service may select Pods of another workload too.',
    };
  if (errorTypeOf('', message) === 'unauthorized')
    return {
      fault: ", but does not accept the API server's request",
      title: msg`Restart ${server}, and check the rights with which it authenticates requests`,
      consequence: `It needs the roles system:auth-delegator and extension-apiserver-authentication-reader, and may not have noticed a new certificate of the cluster.`,
    };
  if (PHRASES.pathUnknown.test(message))
    return {
      fault: ', but does not serve that path',
      title: msg`Apply the configuration that belongs to this version of ${server}, or remove what it no longer serves`,
      consequence:
        'The registration is likely left from another version, or the feature has been turned off.',
    };
  return {
    fault: '',
    title: msg`Find out why the API server gets no answer from ${server}, which is running`,
    consequence:
      'If its log shows the requests, it is too slow or fails on them, and a restart may help. If not, a firewall or a NetworkPolicy is likely in the way.',
  };
}
