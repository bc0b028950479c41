import type { CauseKnowledge } from '@/lib/diagnose/cause';
import { lastDeleteSuspected } from '@/lib/diagnose/causes/admission-refused';
import { apiServiceDown } from './api-service-down';
import { contentNotDeleted } from './content-not-deleted';
import { collectorHalted, conversionWebhookDown } from './conversion-webhook-down';
import { drainBlocked } from './drain-blocked';
import { agentGone, kubeletDown, kubeletSilent } from './kubelet-silent';
import { podCleanupFails } from './pod-cleanup-fails';
import { slowToStop } from './slow-to-stop';
import { awaitsReclaim, volumeNotReclaimed } from './volume-not-reclaimed';
import { webhookDown } from './webhook-down';

export const CAUSES = {
  causes: {
    api: [apiServiceDown, conversionWebhookDown, webhookDown, collectorHalted],
    prerequisite: [drainBlocked, podCleanupFails, kubeletDown],
    error: [volumeNotReclaimed],
    silence: [lastDeleteSuspected, slowToStop, kubeletSilent, agentGone, contentNotDeleted],
  },
  mayFailAlone: awaitsReclaim,
} satisfies Partial<CauseKnowledge>;
