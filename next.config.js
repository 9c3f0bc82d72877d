/** @type {import('next').NextConfig} */
export default {
  output: 'standalone',
  outputFileTracingRoot: import.meta.dirname,
  turbopack: {
    root: import.meta.dirname,
    // Reading users' paths is the product's job, and scripts/build.js copies none of what that makes Next trace.
    ignoreIssue: [{ path: '**', title: /Dynamic filesystem access/ }],
  },
  // These match at any depth, so a plain `dist` would take Next's own files out.
  outputFileTracingExcludes: { '*': ['./dist/cli/**', './dist/web/**', './.cache/**', './test-results/**'] },
  images: { unoptimized: true },
  // A title is ready at once, so it goes into the head and is not streamed in afterwards.
  htmlLimitedBots: /./,
  poweredByHeader: false,
  experimental: { preloadEntriesOnStart: false },
  agentRules: false,
  // `npm run typecheck` does this, once.
  typescript: { ignoreBuildErrors: true },
};
