import type { Metadata } from 'next';
import { Suspense, type ReactNode } from 'react';
import { Frame } from '@/components/frame/frame';
import './globals.css';

export const metadata: Metadata = {
  title: { default: 'Teardown', template: '%s · Teardown' },
};

export default function RootLayout({ children }: { children: ReactNode }): ReactNode {
  return (
    <html lang="en">
      <head>
        {/* Not in the metadata, which is away for a moment between screens: the browser would ask for favicon.ico. */}
        <link rel="icon" href="/icon.svg" />
      </head>
      <body>
        <Suspense>
          <Frame>{children}</Frame>
        </Suspense>
      </body>
    </html>
  );
}
