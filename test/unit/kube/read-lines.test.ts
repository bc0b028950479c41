import { PassThrough } from 'node:stream';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { expect, it } from 'vitest';
import { readLines } from '@/lib/cluster/kube/watch-events';

function reading() {
  const body = new PassThrough();
  const lines: string[] = [];
  const ended = readLines(body, (line) => {
    if (line === 'bad') throw new Error('a bad line');
    lines.push(line);
  });
  return { body, lines, ended };
}

it('gives whole lines, wherever the chunks are cut, and never half of one', async () => {
  const { body, lines, ended } = reading();
  for (const byte of Buffer.from('größe\n\nnext\nhalf')) {
    body.write(Buffer.of(byte));
    await nextTurn();
  }
  body.end();
  await ended;
  expect(lines).toEqual(['größe', 'next']);
});

it('takes nothing after a line that could not be taken, and closes the stream', async () => {
  const { body, lines, ended } = reading();
  body.write('good\nbad\nlater\n');
  body.end('last\n');
  await expect(ended).rejects.toThrow('a bad line');
  await nextTurn();
  expect(lines).toEqual(['good']);
  expect(body.destroyed).toBe(true);
});

it('does not take a cut stream for one that has ended', async () => {
  const { body, ended } = reading();
  body.destroy();
  await expect(ended).rejects.toThrow('Premature close');
});
