import * as z from 'zod';
import type { Kind } from '@/lib/model/kind';
import { isRecord, type KubeObject } from '@/lib/model/kube-object';
import type { Person } from '@/lib/model/person';
import { groupOf, label, typeKey, type Ref, type TypeRef } from '@/lib/model/ref';
import { ApiError, isApiError } from '../api-error';
import type {
  Access,
  Cluster,
  ClusterIdentity,
  Discovery,
  FollowOptions,
  KindObserver,
  ListRights,
  LogRequest,
  MergePatch,
  Permission,
  Propagation,
  Tools,
} from '../cluster';
import { ApiClient, clientAs, type ApiRequest, type Client } from './api-client';
import { containerLog } from './container-log';
import { discover } from './discovery';
import { identify } from './identify';
import type { KubeContext } from './kube-context';
import { listRights } from './list-rights';
import { TIMING, type Timing } from './timing';
import { KubeTools } from './tools';
import { Watches } from './watches';
import { acceptFor, asObject, listPages, pathOf } from './wire';

const accessReview = z.object({ status: z.object({ allowed: z.boolean() }) });

/** A live API server. */
export class KubeCluster implements Cluster {
  constructor(
    private readonly context: KubeContext,
    private readonly timing: Timing = TIMING,
    private readonly client: Client = new ApiClient(context, timing),
    private readonly kinds = new Map<string, Kind>(),
    private readonly watches = new Watches(timing),
  ) {}

  get kubeconfig(): Cluster['kubeconfig'] {
    const { name, files, areFilesNamed } = this.context;
    return files && { context: name, files: areFilesNamed ? files : undefined };
  }

  get tools(): Tools {
    return new KubeTools(this.context, () => this.client.currentCredentials());
  }

  as(person: Person): Cluster {
    // A tool goes by the context, so the person replaces any impersonation there too.
    const user = {
      ...this.context.user,
      as: person.user,
      'as-groups': [...person.groups],
      'as-uid': null,
      'as-user-extra': null,
    };
    return new KubeCluster(
      // The server's paths are of no use to someone who has signed in.
      { ...this.context, user, areFilesNamed: false },
      this.timing,
      clientAs(person, this.client),
      this.kinds,
      this.watches,
    );
  }

  identify(): Promise<ClusterIdentity> {
    return identify(this.client, this.context);
  }

  async discover(): Promise<Discovery> {
    const discovery = await discover(this.client);
    for (const kind of discovery.kinds) this.kinds.set(typeKey(kind), kind);
    return discovery;
  }

  follow(kind: Kind, observer: KindObserver, options: FollowOptions): void {
    void this.watches.follow(this.client, kind, observer, options);
  }

  async list(type: TypeRef, namespace?: string): Promise<KubeObject[]> {
    const objects: KubeObject[] = [];
    await listPages(this.client, await this.kindOf(type), { namespace }, (page) => objects.push(...page));
    return objects;
  }

  async get(ref: Ref, notOlderThan?: string): Promise<KubeObject | undefined> {
    const query = notOlderThan && `?resourceVersion=${encodeURIComponent(notOlderThan)}`;
    try {
      return await this.send(ref, { method: 'GET' }, query);
    } catch (error) {
      if (isApiError(error, 404)) return undefined;
      throw error;
    }
  }

  log(pod: Ref, request: LogRequest): Promise<string> {
    return containerLog(this.client, pod, request);
  }

  async create(object: KubeObject): Promise<KubeObject> {
    const kind = { ...(await this.kindOf(object)), apiVersion: object.apiVersion };
    const path = pathOf(kind, object.metadata.namespace);
    return asObject(
      kind,
      await this.client.json({ method: 'POST', path, body: object, accept: acceptFor(kind, 'object') }),
    );
  }

  async patch(ref: Ref, patch: MergePatch, subresource?: 'status'): Promise<KubeObject> {
    if (subresource && ref.uid !== undefined) await this.checkUid(ref);
    // The UID cannot change, so naming it makes the patch fail on any other object.
    const metadata = { ...(isRecord(patch.metadata) ? patch.metadata : {}), uid: ref.uid };
    try {
      const body = { ...patch, metadata };
      return await this.watches.expectingEvent(ref, () =>
        this.send(ref, { method: 'PATCH', body }, subresource && `/${subresource}`),
      );
    } catch (error) {
      const isOtherObject = isApiError(error, 422) && error.message.includes('metadata.uid');
      throw isOtherObject ? new ApiError(409, 'Conflict', error.message) : error;
    }
  }

  async delete(ref: Ref, propagation?: Propagation): Promise<void> {
    // With a body present the server ignores options in the query, so all of them go here.
    const body = {
      apiVersion: 'v1',
      kind: 'DeleteOptions',
      propagationPolicy: propagation,
      preconditions: ref.uid === undefined ? undefined : { uid: ref.uid },
    };
    await this.watches.expectingEvent(ref, () => this.send(ref, { method: 'DELETE', body }));
  }

  async can({ verb, type, namespace, name }: Access): Promise<boolean> {
    const { plural } = await this.kindOf(type);
    const review = await this.client.json({
      method: 'POST',
      path: '/apis/authorization.k8s.io/v1/selfsubjectaccessreviews',
      body: {
        spec: { resourceAttributes: { verb, group: groupOf(type), resource: plural, namespace, name } },
      },
    });
    return accessReview.parse(review).status.allowed;
  }

  listRights(namespace?: string): Promise<ListRights> {
    return listRights(this.client, namespace);
  }

  async permits({ user, groups }: Person, permission: Permission): Promise<boolean> {
    const review = await this.client.json({
      method: 'POST',
      path: '/apis/authorization.k8s.io/v1/subjectaccessreviews',
      // Impersonation adds this group by itself, and a review does not.
      body: { spec: { user, groups: [...groups, 'system:authenticated'], resourceAttributes: permission } },
    });
    return accessReview.parse(review).status.allowed;
  }

  close(): void {
    this.client.close();
  }

  /** The status endpoint of a custom kind ignores the UID in a patch, so it can only be checked beforehand. */
  private async checkUid(ref: Ref): Promise<void> {
    const { metadata } = await this.send(ref, { method: 'GET' });
    if (metadata.uid !== ref.uid) throw new ApiError(409, 'Conflict', `${label(ref)} has been replaced.`);
  }

  private async send(ref: Ref, request: Omit<ApiRequest, 'path'>, suffix = ''): Promise<KubeObject> {
    const kind = await this.kindOf(ref);
    const path = pathOf(kind, ref.namespace, ref.name) + suffix;
    return asObject(kind, await this.client.json({ ...request, path, accept: acceptFor(kind, 'object') }));
  }

  private async kindOf(type: TypeRef): Promise<Kind> {
    if (!this.kinds.has(typeKey(type))) await this.discover();
    const kind = this.kinds.get(typeKey(type));
    if (!kind) throw new ApiError(404, 'NotFound', `the server has no kind ${typeKey(type)}`);
    return kind;
  }
}
