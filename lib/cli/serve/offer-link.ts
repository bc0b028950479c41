import open from 'open';
import type { Entry } from '../team-options';
import { print } from '../terminal';

export async function offerLink(
  site: URL,
  { token = '', isTokenGiven, oidc }: Entry,
  opensBrowser: boolean,
): Promise<void> {
  const link = oidc ? site.href : `${site.href}?token=${encodeURIComponent(token)}`;
  if (oidc) print(`Open ${link} and sign in with ${oidc.settings.issuer.href}`);
  // A token that was given is already known, and has no place in a log.
  else print(isTokenGiven ? `Open ${site.href}?token=<TEARDOWN_TOKEN>` : `Open ${link}`);
  if (opensBrowser) await openBrowser(link);
}

/** Where there is no browser, as over SSH, the printed link is enough. */
async function openBrowser(link: string): Promise<void> {
  const opener = await open(link).catch(() => undefined);
  opener?.on('error', () => undefined);
}
