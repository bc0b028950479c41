/**
 * All that a diagnosis looks for in a controller's message. A snapshot without messages keeps just these words,
 * so that it has the same causes. A pattern that is written anywhere else would not match there.
 */
export const PHRASES = {
  connectFailed: /^connect failed|cannot get terraform setup/i,
  observeFailed: /^observe failed/i,
  deleteFailed: /\b(delete|destroy) failed/i,
  cannotDelete: /^(cannot|could not|failed to|unable to|error) (delet|destroy|drop|uninstall)/i,
  cannotConnect: /^(cannot|could not|failed to|unable to|error) (connect|get|track|apply ProviderConfig)/i,
  blamesDependents:
    /depend|in.?use|being used|not.?empty|still (has|have|exist)|attached|associated|referenc|mapped/i,
  networkFault: /dial tcp|no such host|connection refused|cluster unreachable/i,
  /** The API server's wording, as in `secrets "a" not found` and `Widget.example.org "a" not found`. */
  notFound: /(?<![\w.-])([A-Za-z]+)(?:\.([a-z0-9.-]+))? \\*["']([^"'\\\s]+)\\*["'] (?:was )?not found/,
  soundsAbsent: /not found|does not exist|no such|cannot (get|extract|read)/i,
  createPending: /cannot determine creation result/,
  ownershipRefused:
    /is not controlled by UID|(\S+) is already controlled by|Only one reference can have Controller/,
  namespaceTerminating:
    /unable to create new content in namespace|NamespaceTerminating|namespace \S+ (because it )?is (being )?terminat/i,
  trackingFailed: /(apply|create|track) ProviderConfig ?usage/i,
  usageDenial: /This resource is in-use by \d+ usage\(s\)(.*with reason:)?/i,
  conversionFailed: /conversion webhook for ([^\s/]+\/[^\s,]+), Kind=(\w+) failed/,
  webhookFailed: /failed calling webhook \\*"([^"\\]+)/g,
} as const;

/** These are looked for only in the condition of that type. */
export const CONDITION_PHRASES = {
  NamespaceDeletionDiscoveryFailure: /(?<![\w./-])([a-z0-9][a-z0-9.-]*)\/(v\d[a-z0-9]*):/g,
  NamespaceContentRemaining: / ([a-z][a-z0-9.-]*?)\.? has \d+ resource/g,
} as const;

/** Ends a message of which only the phrases were kept. */
export const TEXT_LEFT_OUT = '(text left out of this snapshot)';
/** Ends one in an earlier snapshot, which kept too little of it to tell causes apart. */
export const PHRASES_LEFT_OUT = '(left out of this snapshot)';
