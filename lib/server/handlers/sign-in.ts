import { isProblem, messageOf, Problem } from '@/lib/model/problem';
import { errorResponse, statusOfProblem } from '../answers';
import { currentApp } from '../app';
import type { Onward, SignIn } from '../auth/sign-in';
import { log } from '../log';
import { plainPage, redirect } from '../plain-page';

type Step = (signIn: SignIn, request: Request) => Promise<Onward>;

/** These routes are for nobody yet, and a person reads their errors, so they are pages. */
function signInRoute(step: Step): (request: Request) => Promise<Response> {
  return async (request) => {
    const { access, signIn, limits } = currentApp();
    try {
      await limits.admit(request);
      access.checkOrigin(request);
      if (!signIn)
        throw new Problem('not-found', 'This server has no sign-in.', 'Open the link that it printed.');
      const { location, cookies } = await step(signIn, request);
      return redirect(location, cookies);
    } catch (error) {
      if (!isProblem(error)) return errorResponse(error);
      log.warn({ reason: error.message }, 'A sign-in or sign-out failed.');
      const { message, hint } = error;
      return plainPage(statusOfProblem(error), {
        message,
        hint,
        signIn: request.method === 'GET' ? signIn && `${signIn.site.href}auth/sign-in` : undefined,
      });
    }
  };
}

export const beginSignIn = signInRoute((signIn, request) =>
  signIn.begin(request, new URL(request.url).searchParams.get('next')),
);

export const finishSignIn = signInRoute((signIn, request) => signIn.finish(request));

/** If it cannot be recorded the cookie stays, so that the person can try again. */
export const signOut = signInRoute(async ({ site, sessions }, request) => {
  const cookie = await sessions.end(request).catch((error: unknown) => {
    const message =
      'You are still signed in, because the sign-out could not be recorded. Reload to try again.';
    throw new Problem('storage', message, messageOf(error));
  });
  return { location: site.href, cookies: [cookie] };
});
