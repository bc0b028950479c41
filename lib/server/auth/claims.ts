import * as z from 'zod';
import { isSystemName, type Person } from '@/lib/model/person';
import { Problem } from '@/lib/model/problem';

/** As kube-apiserver's flags of the same names, so that the same bindings apply. */
export interface ClaimRules {
  usernameClaim: string;
  usernamePrefix?: string;
  groupsClaim?: string;
  groupsPrefix?: string;
  /** With their prefix. Without this, every group is kept. */
  allowedGroups?: string[];
}

const NO_PREFIX = '-';
/** An HTTP header would lose these, and the cluster would then see another name. */
const UNSENDABLE = /^\s|\s$|\p{Cc}/u;

const groupsSchema = z.union([z.array(z.string()), z.string().transform((one) => [one])]).nullish();

/** Who a verified ID token stands for in the cluster. */
export function personOf(claims: { iss: string } & Record<string, unknown>, rules: ClaimRules): Person {
  return { user: userOf(claims, rules), groups: groupsOf(claims, rules) };
}

function userOf(claims: { iss: string } & Record<string, unknown>, rules: ClaimRules): string {
  const { usernameClaim: claim, usernamePrefix } = rules;
  const name = claims[claim];
  if (typeof name !== 'string' || name === '') {
    const hint = 'Check --oidc-username-claim, and that --oidc-scopes asks for that claim.';
    throw new Problem('forbidden', `The ID token has no "${claim}" to name you by.`, hint);
  }
  if (claim === 'email' && 'email_verified' in claims && claims.email_verified !== true)
    throw new Problem(
      'forbidden',
      `The address ${name} is not verified.`,
      'Verify it with your identity provider.',
    );
  const usualPrefix = claim === 'email' ? '' : `${claims.iss}#`;
  const user = (usernamePrefix === NO_PREFIX ? '' : usernamePrefix || usualPrefix) + name;
  if (!isUsable(user)) throw new Problem('forbidden', `Teardown never acts as ${JSON.stringify(user)}.`);
  return user;
}

/** A group that cannot be used is left out, which can only take rights away. */
function groupsOf(claims: Record<string, unknown>, rules: ClaimRules): string[] {
  const { groupsClaim: claim, groupsPrefix = '', allowedGroups } = rules;
  if (!claim) return [];
  const parsed = groupsSchema.safeParse(claims[claim]);
  if (!parsed.success)
    throw new Problem(
      'forbidden',
      `The ID token's "${claim}" is not a list of names.`,
      'Check --oidc-groups-claim.',
    );
  const groups = new Set(parsed.data?.map((group) => groupsPrefix + group));
  return [...groups].filter((group) => isUsable(group) && (allowedGroups?.includes(group) ?? true)).sort();
}

function isUsable(name: string): boolean {
  return name !== '' && !isSystemName(name) && !UNSENDABLE.test(name);
}
