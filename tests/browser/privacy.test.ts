import type { Page } from "playwright-core";
import { expect, onTestFinished, test } from "vitest";
import { browserForTests, FROM_DISK } from "./support/browser.ts";
import { PAGE_PATH, type Site, servePage } from "./support/site.ts";
import {
  chooseFiles,
  csv,
  download,
  openView,
  STUDY,
  seeResults,
  storedInBrowser,
  tour,
} from "./support/steps.ts";

const open = browserForTests();

const PROBES = ["/page/fetch", "/page/image", "/worker/fetch", "/worker/script"];

async function serve(alter?: (html: string) => string): Promise<Site> {
  const site = await servePage(alter);
  onTestFinished(site.close);
  return site;
}

/** Tries to reach the test's own server from the page and from the worker that holds the students. */
async function probe(page: Page, { origin }: Site): Promise<void> {
  await chooseFiles(page, [csv("class.csv", "student,grade,score\nA1,3,510\n")]);
  await seeResults(page);
  await page.evaluate(async (server) => {
    const image = Object.assign(new Image(), { src: `${server}/page/image` });
    await Promise.allSettled([fetch(`${server}/page/fetch`), image.decode()]);
  }, origin);
  await expect.poll(() => page.workers().length, { timeout: 10_000 }).toBe(1);
  await page.workers()[0].evaluate(async (server) => {
    const { importScripts } = globalThis as unknown as { importScripts(url: string): void };
    const load = async () => importScripts(`${server}/worker/script`);
    await Promise.allSettled([fetch(`${server}/worker/fetch`), load()]);
  }, origin);
}

test("a whole visit makes no request after the first, and leaves nothing in the browser", async () => {
  const site = await serve();
  const page = await open(site.url);
  const attempted: string[] = [];
  page.context().on("request", (request) => attempted.push(request.url()));

  await tour(page, STUDY, async (view) => {
    expect(page.url()).toBe(site.url);
    expect(await page.title()).toBe(`${view} · Exitcast`);
    expect(await page.evaluate(() => history.state)).toBeTypeOf("number");
  });
  await openView(page, "Students");
  await download(page, "Download all forecasts");

  expect(site.requests).toEqual([PAGE_PATH]);
  expect(attempted.filter((url) => !/^(blob|data):/.test(url))).toEqual([]);
  expect(await storedInBrowser(page)).toEqual([]);
});

test.for(["a server", "disk"])(
  "opened from %s, the policy blocks requests from page and worker",
  async (source) => {
    const site = await serve();
    await probe(await open(source === "disk" ? FROM_DISK : site.url, { allowErrors: true }), site);
    expect(site.requests.filter((path) => path !== PAGE_PATH)).toEqual([]);
  },
);

test("control: with the policy taken out, the server sees every one of those requests", async () => {
  const site = await serve((html) => html.replace(/<meta http-equiv="Content-Security-Policy"[^>]*>/, ""));
  await probe(await open(site.url), site);
  expect(site.requests.filter((path) => path !== PAGE_PATH).sort()).toEqual(PROBES);
});
