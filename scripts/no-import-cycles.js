import path from 'node:path';
import ts from 'typescript';

/** @type {WeakMap<ts.SourceFile, { statement: ts.Statement, name: string }[]>} */
const importsByFile = new WeakMap();

/**
 * The project's own files that this one imports or re-exports, each with the statement that does it.
 * @param {ts.SourceFile} file
 * @param {ts.Program} program
 */
function importsOf(file, program) {
  const imports =
    importsByFile.get(file) ??
    file.statements.flatMap((statement) => {
      const from =
        (ts.isImportDeclaration(statement) || ts.isExportDeclaration(statement)) && statement.moduleSpecifier;
      const target =
        from && program.getTypeChecker().getSymbolAtLocation(from)?.declarations?.find(ts.isSourceFile);
      return target && !target.isDeclarationFile ? [{ statement, name: target.fileName }] : [];
    });
  importsByFile.set(file, imports);
  return imports;
}

/**
 * The shortest chain of imports from one file to another, if there is one.
 * @param {string} start
 * @param {string} end
 * @param {ts.Program} program
 */
function chainBetween(start, end, program) {
  const chains = new Map([[start, [start]]]);
  for (const [name, chain] of chains) {
    if (name === end) return chain;
    const file = program.getSourceFile(name);
    for (const next of file ? importsOf(file, program) : []) {
      if (!chains.has(next.name)) chains.set(next.name, [...chain, next.name]);
    }
  }
  return undefined;
}

/**
 * `import/no-cycle` skips imports of types, and parses again what TypeScript has already resolved.
 * @type {import('eslint').Rule.RuleModule}
 */
export const noImportCycles = {
  meta: { type: 'problem', messages: { cycle: 'This import leads back here: {{chain}}.' } },
  create: (context) => ({
    Program(node) {
      const { program, esTreeNodeToTSNodeMap, tsNodeToESTreeNodeMap } = context.sourceCode.parserServices;
      const file = esTreeNodeToTSNodeMap.get(node);
      for (const { statement, name } of importsOf(file, program)) {
        const chain = chainBetween(name, file.fileName, program)?.map((one) =>
          path.relative(context.cwd, one),
        );
        if (!chain) continue;
        context.report({
          node: tsNodeToESTreeNodeMap.get(statement),
          messageId: 'cycle',
          data: { chain: chain.join(' > ') },
        });
      }
    },
  }),
};
