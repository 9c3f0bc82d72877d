/** @type {import('next').NextConfig} */
export default {
  output: 'standalone',
  outputFileTracingRoot: import.meta.dirname,
  turbopack: { root: import.meta.dirname },
  serverExternalPackages: ['libsql'],
  images: { unoptimized: true },
  poweredByHeader: false,
  agentRules: false,
  // `npm run typecheck` does this, once.
  typescript: { ignoreBuildErrors: true },
};
