import { FlaskConical, RotateCcw } from 'lucide-react';
import { useRouter } from 'next/navigation';
import type { ReactNode } from 'react';
import { mutate } from 'swr';
import { post } from '../api/request';
import { useAction } from '../api/use-action';
import { useApiUrl } from '../api/use-api';
import { useUrl } from '../navigation/use-url';
import { Button } from '../ui/button';
import { Banner, BANNER_BUTTON } from './banner';

export function SandboxBanner({ readOnly }: { readOnly: boolean }): ReactNode {
  const { href } = useUrl();
  const apiUrl = useApiUrl();
  const router = useRouter();
  const reset = useAction(async () => {
    await post(apiUrl('sandbox/reset'));
    // Every object and run is new, so whatever the URL named is gone.
    router.push(href('/'));
    await mutate(apiUrl('source'));
  });
  const button = (
    <Button {...BANNER_BUTTON} icon={RotateCcw} isPending={reset.isPending} onClick={() => reset.run()}>
      Reset the sandbox
    </Button>
  );
  return (
    <Banner mark={{ tone: 'busy', icon: FlaskConical, word: 'Sandbox' }} action={!readOnly && button}>
      {reset.error?.message ?? 'This cluster is simulated, in memory. Nothing that you delete here is real.'}
    </Banner>
  );
}
