/** Names the cluster that a request is meant for, by its percent-encoded id. A server on another one refuses it. */
export const CLUSTER_HEADER = 'teardown-cluster';
