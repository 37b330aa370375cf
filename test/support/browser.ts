import { execFileSync } from "node:child_process";
import { type BrowserContextOptions, chromium, type Request } from "playwright-core";
import { expect, onTestFailed, onTestFinished } from "vitest";

export async function launchBrowser() {
  const browser = await chromium.launch({
    executablePath: execFileSync("which", ["chromium"], { encoding: "utf8" }).trim(),
    // The resolver rule also stops the requests that Chromium makes for itself, which no page sees.
    args: ["--enable-unsafe-swiftshader", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"],
  });
  return {
    close: () => browser.close(),

    /** A page that fails its test if a script throws, the console shows an error, or a request leaves the machine. */
    async newPage(options: BrowserContextOptions = {}) {
      const context = await browser.newContext({ viewport: { width: 1100, height: 700 }, ...options });
      const faults: string[] = [];
      await context.route(
        ({ hostname }) => hostname !== "127.0.0.1",
        (route) => {
          faults.push(`left the machine: ${route.request().url()}`);
          return route.abort();
        },
      );
      const page = await context.newPage();
      page.setDefaultTimeout(60_000);
      page.on("pageerror", (error) => faults.push(String(error)));
      page.on("console", (message) => {
        // A refused request is logged too, and some tests ask for one.
        if (message.type() === "error" && !message.text().startsWith("Failed to load")) faults.push(message.text());
      });
      const unanswered = new Set<Request>();
      page.on("request", (request) => unanswered.add(request));
      page.on("requestfinished", (request) => unanswered.delete(request));
      page.on("requestfailed", (request) => unanswered.delete(request));
      onTestFailed(() =>
        console.log(
          "Unanswered requests:",
          [...unanswered].map((request) => request.url()),
        ),
      );
      onTestFinished(async () => {
        await context.close();
        expect(faults).toEqual([]);
      });
      return page;
    },
  };
}
