import nextWebVitals from 'eslint-config-next/core-web-vitals';
import { defineConfig, globalIgnores } from 'eslint/config';
import tseslint from 'typescript-eslint';

/** What each folder of lib/ may import from the others. docs/architecture.md has the picture. */
const PURE = ['model', 'graph', 'plan', 'diagnose', 'view'];
const SERVICES = ['cluster', 'source', 'sandbox', 'run', 'rehearse', 'snapshot', 'report', 'state'];
const LAYERS = {
  model: [],
  graph: ['model'],
  plan: ['model', 'graph', 'diagnose'],
  diagnose: ['model', 'graph'],
  view: ['model', 'graph', 'plan', 'diagnose'],
  cluster: ['model'],
  // The stand-in for Crossplane judges the planner, so it may share no logic with it.
  sandbox: ['model', 'cluster'],
  source: ['model', 'graph', 'cluster'],
  run: [...PURE, 'cluster', 'source'],
  rehearse: [...PURE, 'cluster', 'source', 'sandbox', 'run'],
  snapshot: [...PURE, 'cluster', 'source', 'rehearse'],
  report: [...PURE, 'source', 'run'],
  state: ['model', 'graph', 'cluster', 'source', 'run', 'snapshot'],
  server: [...PURE, ...SERVICES],
  cli: [...PURE, ...SERVICES, 'server'],
};

function layerRules([layer, allowed]) {
  const others = Object.keys(LAYERS).filter((name) => name !== layer && !allowed.includes(name));
  const patterns = [
    {
      group: [...others.map((name) => `@/lib/${name}/*`), '@/app/*', '@/components/*', 'react', 'react-*'],
      message: 'Imports point one way: see docs/architecture.md.',
    },
    {
      regex: `^(\\.\\./)+(${Object.keys(LAYERS).join('|')})/`,
      message: 'Import another layer as @/lib/<layer>/..., so that the direction can be checked.',
    },
  ];
  const purity = {};
  if (PURE.includes(layer)) {
    patterns.push({ group: ['node:*', '@kubernetes/*', 'next/*'], message: 'This layer does no I/O.' });
    purity['no-restricted-globals'] = ['error', 'fetch', 'process', 'performance', 'setTimeout'];
    purity['no-restricted-syntax'] = [
      'error',
      {
        selector:
          "NewExpression[callee.name='Date'][arguments.length=0], MemberExpression[object.name='Date'][property.name='now']",
        message: 'This layer reads no clock: take the time as an argument.',
      },
    ];
  }
  return {
    files: [`lib/${layer}/**`],
    rules: { 'no-restricted-imports': ['error', { patterns }], ...purity },
  };
}

export default defineConfig(
  globalIgnores(['.next', '.cache', 'dist', 'test-results', 'next-env.d.ts']),
  { files: ['app/**', 'components/**', 'proxy.ts'], extends: [nextWebVitals] },
  tseslint.configs.strictTypeChecked,
  {
    languageOptions: { parserOptions: { projectService: true, tsconfigRootDir: import.meta.dirname } },
    rules: {
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      '@typescript-eslint/no-confusing-void-expression': ['error', { ignoreArrowShorthand: true }],
      '@typescript-eslint/no-unused-vars': ['error', { ignoreRestSiblings: true }],
      '@typescript-eslint/restrict-template-expressions': ['error', { allowNumber: true }],
      '@typescript-eslint/switch-exhaustiveness-check': [
        'error',
        { considerDefaultExhaustiveForUnions: true },
      ],
      eqeqeq: 'error',
    },
  },
  Object.entries(LAYERS).map(layerRules),
  {
    files: ['test/**', '**/*.js', '**/*.mjs'],
    extends: [tseslint.configs.disableTypeChecked],
    rules: {
      '@typescript-eslint/explicit-function-return-type': 'off',
      '@typescript-eslint/no-non-null-assertion': 'off',
    },
  },
);
