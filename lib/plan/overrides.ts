import type { Override, Step } from './plan';

/** What a step goes ahead in spite of. Each completes "although ...". */
const DESPITE: Record<Override, string> = {
  'keep-marks': 'it is marked to be kept',
  'guard-rails': 'the cluster or a tool runs on it',
  'missing-controller': 'no controller is left to finish deleting it',
  'deletion-protection': 'the cloud is expected to refuse',
  'unseen-users': 'something that could not be listed may use it',
  references: 'something that stays still needs it',
  unmarked: 'its tool might also delete an object that lacks its marks',
  'in-progress': 'a sync or an upgrade may apply it again',
  rehearsal: 'harm is foreseen',
};

/** `overrides references, so it goes although something that stays still needs it`. */
export function describeOverrides({ overrides }: Step): string | undefined {
  if (!overrides) return undefined;
  return `overrides ${overrides.join(' and ')}, so it goes ${despiteOf(overrides)}`;
}

export function despiteOf(overrides: readonly Override[]): string {
  return `although ${overrides.map((one) => DESPITE[one]).join(', and ')}`;
}
