import type { Clock } from '@/lib/cluster/clock';
import type { MergePatch, Propagation } from '@/lib/cluster/cluster';
import { qualifiedPlural, type Kind } from '@/lib/model/kind';
import { isRecord, refOf, type KubeObject } from '@/lib/model/kube-object';
import { messageOf } from '@/lib/model/problem';
import type { Ref, TypeRef } from '@/lib/model/ref';
import { isSameJson } from '@/lib/model/same-json';
import type { DeletionWebhook } from '../crossplane/usage-webhook';
import { mergePatch } from '../json';
import { BUILT_IN, isOfKind, refTo } from '../kinds';
import { finalizersOf, hasFinalizer, isTerminating, timestamp } from '../objects';
import * as errors from './errors';
import { asCreated, asDeleted, withMetadata, withoutSecrets } from './lifecycle';
import { Store } from './store';
import { uidSequence } from './uids';

const IMMORTAL_NAMESPACES = ['default', 'kube-system', 'kube-public'];

interface ApiServerOptions {
  /** Served from the start, beside the built-in ones. They need no CRD. */
  kinds?: Kind[];
  uidSeed?: number;
  /** For a partial copy: whether an object that is not here exists in the original. */
  wasLeftOut?: (ref: Ref) => boolean;
}

/** The rules of kube-apiserver that bear on deletion. Objects are shared, not copied: never change one. */
export class ApiServer {
  readonly store: Store;
  readonly wasLeftOut: (ref: Ref) => boolean;
  private readonly webhooks: DeletionWebhook[] = [];
  private readonly nextUid: () => string;

  constructor(
    readonly clock: Clock,
    { kinds = [], uidSeed = 0, wasLeftOut = () => false }: ApiServerOptions = {},
  ) {
    this.store = new Store(kinds);
    this.wasLeftOut = wasLeftOut;
    this.nextUid = uidSequence(uidSeed);
  }

  addWebhook(webhook: DeletionWebhook): void {
    this.webhooks.push(webhook);
  }

  /** Puts an object in as it is, with its UID, status and deletionTimestamp. */
  restore(object: KubeObject): void {
    this.store.write(withMetadata(withoutSecrets(object), { uid: object.metadata.uid ?? this.nextUid() }));
  }

  get(ref: Ref): KubeObject | undefined {
    const kind = this.store.kindOf(ref);
    return kind && this.store.get(kind.namespaced ? ref : refTo(kind, ref.name));
  }

  list(type: TypeRef, namespace?: string): KubeObject[] {
    return this.store.list(type, this.kindOf(type).namespaced ? namespace : undefined);
  }

  create(manifest: KubeObject): KubeObject {
    const kind = this.kindOf(manifest);
    const { namespace, deletionTimestamp, ...metadata } = manifest.metadata;
    if (!metadata.name) throw errors.invalid(kind, '', 'metadata.name: Required value');
    if (kind.namespaced) this.checkNamespace(kind, metadata.name, namespace ?? '');
    const crd = this.store.get(refTo(BUILT_IN.crd, qualifiedPlural(kind)));
    if (crd && isTerminating(crd)) {
      throw errors.forbidden(
        kind,
        metadata.name,
        'create not allowed while custom resource definition is terminating',
      );
    }
    if (this.get(refOf(manifest))) throw errors.alreadyExists(kind, metadata.name);
    const identity = { uid: this.nextUid(), generation: 1, creationTimestamp: timestamp(this.clock.now()) };
    const object = {
      ...manifest,
      metadata: { ...metadata, ...(kind.namespaced && { namespace }), ...identity },
    };
    return this.store.write(asCreated(withoutSecrets(object)));
  }

  patch(ref: Ref, patch: MergePatch, subresource?: 'status'): KubeObject {
    const current = this.find(ref);
    const { status, metadata, ...content } = patch;
    const { resourceVersion, labels, annotations, finalizers, ownerReferences } = isRecord(metadata)
      ? metadata
      : {};
    if (resourceVersion && resourceVersion !== current.metadata.resourceVersion) {
      const cause =
        'the object has been modified; please apply your changes to the latest version and try again';
      throw errors.conflict(this.kindOf(ref), ref.name, cause);
    }
    if (subresource) return this.update(current, mergePatch(current, { status }) as KubeObject);
    // A namespace's spec is only its finalizers, which no patch reaches.
    const edited = isOfKind(ref, BUILT_IN.namespace) ? current : (mergePatch(current, content) as KubeObject);
    const patched = mergePatch(edited, {
      metadata: { labels, annotations, finalizers, ownerReferences },
    }) as KubeObject;
    if (isTerminating(current) && finalizersOf(patched).some((name) => !hasFinalizer(current, name))) {
      const cause =
        'metadata.finalizers: Forbidden: no new finalizers can be added if the object is being deleted';
      throw errors.invalid(this.kindOf(ref), ref.name, cause);
    }
    const generation = (current.metadata.generation ?? 1) + 1;
    return this.update(
      current,
      withoutSecrets(withMetadata(patched, edited === current ? {} : { generation })),
    );
  }

  async delete(ref: Ref, propagation?: Propagation): Promise<void> {
    const object = this.find(ref);
    if (isOfKind(ref, BUILT_IN.namespace) && IMMORTAL_NAMESPACES.includes(ref.name)) {
      throw errors.forbidden(BUILT_IN.namespace, ref.name, 'this namespace may not be deleted');
    }
    for (const webhook of this.webhooks) {
      const labels = Object.entries(webhook.matchLabels);
      if (!labels.every(([key, value]) => object.metadata.labels?.[key] === value)) continue;
      const denial = await webhook.review(object, propagation).catch((error: unknown) => {
        throw errors.webhookFailed(webhook.name, messageOf(error));
      });
      if (denial !== undefined) throw errors.denied(webhook.name, denial);
    }
    this.deleteUnchecked(refOf(object), propagation);
  }

  /** A deletion from inside the server, which no webhook sees. */
  deleteUnchecked(ref: Ref, propagation?: Propagation): void {
    const current = this.find(ref);
    this.update(current, asDeleted(current, propagation, timestamp(this.clock.now())));
  }

  private update(current: KubeObject, next: KubeObject): KubeObject {
    return isSameJson(current, next) ? current : this.store.write(next);
  }

  private kindOf(type: TypeRef): Kind {
    const kind = this.store.kindOf(type);
    if (!kind) throw errors.unknownKind(type);
    return kind;
  }

  private find(ref: Ref): KubeObject {
    const object = this.get(ref);
    if (!object) throw errors.notFound(this.kindOf(ref), ref.name);
    const { uid = '' } = object.metadata;
    if (ref.uid !== undefined && ref.uid !== uid) {
      const cause = `the UID in the precondition (${ref.uid}) does not match the UID in record (${uid}). The object might have been deleted and then recreated`;
      throw errors.conflict(this.kindOf(ref), ref.name, cause);
    }
    return object;
  }

  private checkNamespace(kind: Kind, name: string, namespaceName: string): void {
    const ref = refTo(BUILT_IN.namespace, namespaceName);
    const namespace = this.store.get(ref);
    if (!namespace && !this.wasLeftOut(ref)) throw errors.notFound(BUILT_IN.namespace, namespaceName);
    if (namespace && isTerminating(namespace)) {
      const cause = `unable to create new content in namespace ${namespaceName} because it is being terminated`;
      throw errors.forbidden(kind, name, cause);
    }
  }
}
