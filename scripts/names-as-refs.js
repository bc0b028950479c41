/** @typedef {import('eslint').Rule.Node} Node */

/**
 * @param {Node} node
 * @param {string} name
 */
function isCallOf(node, name) {
  return node.type === 'CallExpression' && node.callee.type === 'Identifier' && node.callee.name === name;
}

/**
 * Whether it is part of a sentence, and not wrapped in `about`. Keys, paths and patterns have no words in them.
 * @param {Node} node
 * @returns {boolean}
 */
function isInSentence({ parent }) {
  if (!parent || isCallOf(parent, 'about')) return false;
  const isSentence =
    parent.type === 'TemplateLiteral' &&
    (parent.parent.type === 'TaggedTemplateExpression' ||
      parent.quasis.some(({ value }) => / [a-z]/i.test(value.raw)));
  return isSentence || isInSentence(parent);
}

/**
 * A name that is written into a message as a string cannot be redacted by its Ref.
 * @type {import('eslint').Rule.RuleModule}
 */
export const namesAsRefs = {
  meta: {
    type: 'problem',
    messages: {
      name: 'Put the Ref itself in a msg template, or wrap the value in about(). See lib/model/message.ts.',
      text: 'A message becomes text only where it is shown. Put the Ref or the message itself in a msg template.',
    },
  },
  create(context) {
    const services = context.sourceCode.parserServices;
    return {
      MemberExpression(node) {
        const { object, property } = node;
        const isName = property.type === 'Identifier' && ['name', 'namespace'].includes(property.name);
        if (!isName || !isInSentence(node)) return;
        const isOfObject = services.getTypeAtLocation(object).getNonNullableType().getProperty('uid');
        if (isOfObject) context.report({ node, messageId: 'name' });
      },
      ImportSpecifier(node) {
        if (node.imported.type === 'Identifier' && node.imported.name === 'label')
          context.report({ node, messageId: 'text' });
      },
      CallExpression(node) {
        if (isCallOf(node, 'textOf') && isInSentence(node)) context.report({ node, messageId: 'text' });
      },
    };
  },
};
