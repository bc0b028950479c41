import type { ClusterSettings, UserSettings } from './kubeconfig-file';

export interface KubeContext {
  name: string;
  namespace: string;
  server: string;
  cluster: ClusterSettings;
  user: UserSettings;
  /** What the kubeconfig calls that user. */
  userName?: string;
  /** The kubeconfig files that it came from. */
  files?: string[];
  /** Whether --kubeconfig or KUBECONFIG named those files. */
  areFilesNamed?: boolean;
}
