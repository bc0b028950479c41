import AxeBuilder from '@axe-core/playwright';
import type { Page } from '@playwright/test';

/** Text that is cut with no ellipsis, cut down to nothing, or out of its box, and whatever scrolls sideways. */
export function layoutFaults(page: Page) {
  return page.evaluate(() => {
    const LEAST_READABLE_PX = 28;
    const faults: string[] = [];
    for (const element of document.querySelectorAll<HTMLElement>('html, body *')) {
      const { clientWidth, scrollWidth, offsetWidth, textContent } = element;
      if (scrollWidth <= clientWidth + 1 || !textContent.trim() || !element.checkVisibility()) continue;
      // Code keeps its lines, and a graph is there to be panned.
      if (element.matches('pre, .dotted, .dotted :has([data-card])')) continue;
      const { overflowX, textOverflow } = getComputedStyle(element);
      const isForScreenReaders = offsetWidth === 1;
      if (isForScreenReaders) continue;
      const report = (fault: string) => faults.push(`${fault}: ${textContent.slice(0, 60)}`);
      if (textOverflow === 'ellipsis') {
        if (offsetWidth < LEAST_READABLE_PX) report('Cut to nothing');
      } else if (overflowX !== 'visible' || element.matches('html')) report('Cut or scrolls sideways');
      else if (element.matches('.card, [data-card], button, a, p, h1, h2, h3, header')) report('Spills');
    }
    return faults;
  });
}

export async function seriousViolations(page: Page) {
  // The other mode opens a page of its own for each run, for the sake of frames, and there are none.
  const axe = new AxeBuilder({ page }).setLegacyMode().options({ resultTypes: ['violations'] });
  // A colour that is on its way to another is not what anyone reads.
  await page.evaluate(() =>
    document
      .getAnimations()
      .filter((one) => one instanceof CSSTransition)
      .forEach((one) => one.finish()),
  );
  const { violations } = await axe.analyze();
  return violations
    .filter(({ impact }) => impact === 'serious' || impact === 'critical')
    .flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`));
}
