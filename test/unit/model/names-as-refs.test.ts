import { Linter } from 'eslint';
import ts from 'typescript';
import tseslint from 'typescript-eslint';
import { expect, it } from 'vitest';
import { namesAsRefs } from '../../../scripts/names-as-refs.js';

const config = {
  files: ['**/*.ts'],
  plugins: { local: { rules: { 'names-as-refs': namesAsRefs } } },
  rules: { 'local/names-as-refs': 'error' },
};
const DECLARED =
  'declare const ref: { name: string; namespace?: string; uid?: string }, gap: { name: string };';

it.for<[string, string[]]>([
  ["import { label } from './ref'", ['text']],
  ['`${ref.name} is gone`', ['name']],
  ["msg`${ref.namespace ?? ''}.`", ['name']],
  ['`It says ${textOf(message)}`', ['text']],
  ['msg`${ref} is ${about([ref], ref.name)}`', []],
  ['`./${ref.name}.yaml`', []],
  ['`${gap.name} could not be listed`', []],
])('judges %s', ([code, faults]) => {
  const text = `${DECLARED}\n${code};`;
  const file = `${process.cwd()}/sample.ts`;
  const options = { noLib: true, noResolve: true, types: [] };
  const getSourceFile = () => ts.createSourceFile(file, text, ts.ScriptTarget.Latest, true);
  const programs = [ts.createProgram([file], options, { ...ts.createCompilerHost(options), getSourceFile })];
  const languageOptions = { parser: tseslint.parser, parserOptions: { programs } };
  const found = new Linter().verify(text, { ...config, languageOptions }, file);
  expect(found.map(({ messageId }) => messageId)).toEqual(faults);
});
