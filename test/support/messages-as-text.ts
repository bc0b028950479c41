import { chai } from 'vitest';
import { isStructured } from '@/lib/model/message';

// Matchers see a message as the text that a person would read. Otherwise `not.toContain` could never fail on one.

const SHALLOW = ['toBe', 'toContain', 'toMatch'];
const DEEP = ['toEqual', 'toStrictEqual', 'toMatchObject', 'toContainEqual', 'toHaveProperty'];
const INSTALLED = Symbol.for('teardown.test.messages-as-text');

/** Copies only what has a message in it. */
function asText(value: unknown, depth: number): unknown {
  if (isStructured(value)) return value.toString();
  const isPlain = Array.isArray(value) || (value && Object.getPrototypeOf(value) === Object.prototype);
  if (!isPlain || depth === 0) return value;
  let copy;
  for (const [key, child] of Object.entries(value)) {
    const shown = asText(child, depth - 1);
    if (!Object.is(shown, child)) (copy ??= Array.isArray(value) ? [...value] : { ...value })[key] = shown;
  }
  return copy ?? value;
}

const { prototype } = chai.Assertion;
if (!(INSTALLED in prototype)) {
  prototype[INSTALLED] = true;
  for (const name of [...SHALLOW, ...DEEP]) {
    const depth = DEEP.includes(name) ? 8 : Number(name === 'toContain');
    chai.util.overwriteMethod(prototype, name, (original) => {
      return function (...expected) {
        chai.util.flag(this, 'object', asText(chai.util.flag(this, 'object'), depth));
        return original.apply(
          this,
          expected.map((one) => asText(one, depth)),
        );
      };
    });
  }
}
