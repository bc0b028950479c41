import type { Clock } from '@/lib/cluster/clock';
import type { KubeContext } from '@/lib/cluster/kube/kube-context';
import { Problem } from '@/lib/model/problem';
import { OnDemand } from './on-demand';
import type { OpenSource } from './opened';

/** The way to a kubeconfig's contexts. */
export interface Kubeconfig {
  names(): string[];
  load(name: string): KubeContext;
  connect(context: KubeContext): Promise<OpenSource>;
}

/** The contexts besides the one that the server started on. Each starts out read-only. */
export class Contexts {
  readonly connected: OnDemand;

  constructor(
    private readonly kubeconfig: Kubeconfig,
    clock: Clock,
  ) {
    this.connected = new OnDemand(clock);
  }

  names(): string[] {
    return this.kubeconfig.names();
  }

  has(name: string): boolean {
    return this.connected.has(name) || this.names().includes(name);
  }

  async open(name: string, request?: Request): Promise<OpenSource> {
    if (request && !this.connected.has(name)) checkIntent(this.kubeconfig.load(name), request);
    return this.connected.open(name, async () => ({
      ...(await this.kubeconfig.connect(this.kubeconfig.load(name))),
      arming: { isArmed: false },
    }));
  }
}

/**
 * Any site can make a browser send a GET with our cookie, or open one of our pages. So only our own
 * pages connect by asking, and a credential plugin, which is a program, runs only for a POST or a bearer.
 */
function checkIntent({ name, user }: KubeContext, { method, headers }: Request): void {
  if (method === 'POST' || /^Bearer /i.test(headers.get('authorization') ?? '')) return;
  const hasPlugin = Boolean(user.exec ?? user['auth-provider']);
  if (!hasPlugin && headers.get('sec-fetch-site') === 'same-origin') return;
  throw new Problem(
    'conflict',
    `Teardown is not connected to "${name}".`,
    hasPlugin ? 'Connecting runs the credential plugin that your kubeconfig names for it.' : undefined,
  );
}
