import { AxeBuilder } from "@axe-core/playwright";
import { type Page, expect } from "@playwright/test";

/** Fails on any serious or critical axe finding, in either theme. */
export async function expectAccessible(page: Page): Promise<void> {
  for (const colorScheme of ["dark", "light"] as const) {
    await page.emulateMedia({ colorScheme });
    // The legacy mode skips a second browser page for each run, which only frames need.
    const { violations } = await new AxeBuilder({ page }).setLegacyMode().analyze();
    const grave = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
    const findings = grave.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html}`));
    expect(findings, `in the ${colorScheme} theme`).toEqual([]);
  }
}

/** Fails if the page scrolls sideways, or if anything shown in a card spills out of it. */
export async function expectNothingSpills(page: Page): Promise<void> {
  const spills = () =>
    page.evaluate(() => {
      const root = document.documentElement;
      const outside = [...document.querySelectorAll(".card :is(.amount, .badge, .button, h2, h3)")].filter(
        (part) => {
          const edge = part.closest(".card")?.getBoundingClientRect().right ?? 0;
          return (
            !part.closest(".table-scroll") &&
            part.checkVisibility() &&
            part.getBoundingClientRect().right > edge
          );
        },
      );
      return [
        ...(root.scrollWidth > root.clientWidth ? ["the page"] : []),
        ...outside.map((part) => part.outerHTML),
      ];
    });
  await expect.poll(spills).toEqual([]);
}
