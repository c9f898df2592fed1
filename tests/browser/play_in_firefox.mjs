// Plays a game of Karnöffel against bots in the Firefox that is named, and prints what it saw. Playwright drives only
// a Firefox of its own making, and Puppeteer the one that people have.

import { createRequire } from "node:module";

const puppeteer = createRequire(new URL("../../tools/page/", import.meta.url))("puppeteer-core");
const [executablePath, url] = process.argv.slice(2);

// The page is on loopback, and Firefox must not reach for its makers' hosts.
const extraPrefsFirefox = { "network.dns.disabled": true };
const browser = await puppeteer.launch({ browser: "firefox", executablePath, extraPrefsFirefox });
try {
  const [page, errors] = [await browser.newPage(), []];
  page.setDefaultTimeout(60_000);
  page.on("pageerror", (error) => errors.push(error.message));
  page.on("console", (line) => line.type() === "error" && errors.push(line.text()));
  const press = (selector) => page.locator(selector).click();
  const textOf = (selector) => page.locator(selector).map((element) => element.textContent).wait();

  await page.setViewport({ width: 1280, height: 800 });
  await page.goto(url);
  await page.locator("input[name=name]").fill("Ada");
  await page.locator("::-p-aria(Pace)").fill("brisk");
  await press("[aria-label=Karnöffel] ::-p-text(Open a table)");
  await page.locator("dialog ::-p-aria(Bots)").fill("3");
  await page.locator("dialog ::-p-aria(Rounds to win)").fill("1");
  await press("dialog .submit button");

  const played = [];
  while (played.length < 5) {
    await page.waitForSelector(".your-turn .slot.playable");
    const card = await page.$eval(".slot.playable", (slot) => slot.dataset.card);
    await press(`.slot[data-card="${card}"]`);
    await press("[data-move=play][aria-disabled=false]:not([aria-busy])");
    await page.waitForSelector(`.slot[data-card="${card}"]`, { hidden: true });
    played.push(card);
  }
  const verdict = await textOf(".deal-verdict.sound p");
  const result = await textOf("[aria-label=Result] h2");
  console.log(JSON.stringify({ browser: await browser.version(), url: page.url(), played, result, verdict, errors }));
} finally {
  await browser.close();
}
