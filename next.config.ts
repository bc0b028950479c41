import type { NextConfig } from 'next';

const config: NextConfig = {
  output: 'standalone',
  images: { unoptimized: true },
  // No image is optimized, and leaving these out keeps native code out of the package.
  outputFileTracingExcludes: { '*': ['node_modules/sharp/**', 'node_modules/@img/**'] },
  outputFileTracingRoot: import.meta.dirname,
  poweredByHeader: false,
  // Loading every route at the start would take half a second from the first sync.
  experimental: { preloadEntriesOnStart: false },
  // `npm run typecheck` does this, and `npm start` need not wait for it.
  typescript: { ignoreBuildErrors: true },
  headers: () => [
    {
      source: '/:path*',
      headers: [
        {
          key: 'Content-Security-Policy',
          value: "frame-ancestors 'none'; connect-src 'self'; base-uri 'none'",
        },
        { key: 'Referrer-Policy', value: 'same-origin' },
        { key: 'X-Content-Type-Options', value: 'nosniff' },
      ],
    },
  ],
};

export default config;
