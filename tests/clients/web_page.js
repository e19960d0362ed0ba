// Uses the web page in Chromium as a person would. Usage: node web_page.js CHROMIUM URL KEY FOLDER
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { chromium } from "playwright-core";

const [executablePath, url, key, folder] = process.argv.slice(2);
const browser = await chromium.launch({ executablePath });
const context = await browser.newContext({ permissions: ["clipboard-read", "clipboard-write"] });
const page = await context.newPage();
page.setDefaultTimeout(120_000);
const faults = [];
page.on("pageerror", (error) => faults.push(error.message));
page.on("request", (request) => request.url().replace("blob:", "").startsWith(url) || faults.push(request.url()));
page.on("console", (message) => /Content Security|Trusted/.test(message.text()) && faults.push(message.text()));
let uploads = 0;
page.on("response", (response) => (uploads += "bifolio-kept" in response.headers()));

const shows = (selector, hasText) => page.locator(selector, { hasText }).first().waitFor();
const isLit = async (id) => {
  await shows(`.box.lit[data-id="${id}"]`);
  await shows(`.block.lit[data-id="${id}"]`);
};
const choose = (name) => page.setInputFiles("#file", `${folder}/${name}`);
const answer = async (question, secret) => {
  await shows("dialog[open]", question);
  await page.keyboard.type(secret);
  await page.keyboard.press("Enter");
};

// A dropped file is read once the server has its key.
await page.goto(url);
const dataTransfer = await page.evaluateHandle(
  (bytes) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([new Uint8Array(bytes)], "report.pdf"));
    return transfer;
  },
  [...readFileSync(`${folder}/report.pdf`)],
);
await page.dispatchEvent("#drop", "drop", { dataTransfer });
await answer("needs an API key", "wrong");
await answer("refused", key);
await shows("#status", "2 pages, 7 blocks");
await page.waitForFunction(() => document.querySelector(".page img")?.naturalWidth > 0);
assert.equal(await page.locator("td[colspan='2']").textContent(), "All routes");

// The file went up once, and goes again only if the server has let it go.
assert.equal(uploads, 1);
const lost = { status: 404, json: { code: "not_found", message: "Send it again." } };
await page.route("**/v1/read", (route) => route.fulfill(lost), { times: 1 });
await page.locator("#views label", { hasText: "Markdown" }).click();
await shows("#source", "## Winter service");
assert.equal(uploads, 2);
await page.locator("#views label", { hasText: "Blocks" }).click();

// Pointing works both ways, and so does the keyboard.
await page.hover('.block[data-id="p1.3"]');
await isLit("p1.3");
await page.hover('.box[data-id="p1.1"]');
await isLit("p1.1");
await page.focus("#download");
for (const [press, id] of [["Tab", "p1.1"], ["ArrowDown", "p1.2"], ["End", "p2.3"]]) {
  await page.keyboard.press(press);
  await isLit(id);
}
await page.keyboard.press("/");
await page.keyboard.type("TRAFFIC");
await shows("#matches", "1 of 2");
await isLit("p1.4");
await page.keyboard.press("Enter");
await isLit("p2.1");
await page.fill("#search", "(");
await shows("#matches", "No matches");

// Each format can be copied and downloaded.
await page.click("#copy");
await shows("#status", "Copied as Markdown");
assert.match(await page.evaluate(() => navigator.clipboard.readText()), /# Island Ferry Report/);
for (const [view, name, text] of [
  ["Markdown", "report.pdf.md", "## Winter service"],
  ["JSON", "report.pdf.json", '"page_count":2'],
  ["CSV", "report.pdf.csv", "North,250,'=1+2"],
]) {
  await page.locator("#views label", { hasText: view }).click();
  await shows("#source", text);
  const [download] = await Promise.all([page.waitForEvent("download"), page.click("#download")]);
  assert.equal(download.suggestedFilename(), name);
  assert.ok(readFileSync(await download.path(), "utf8").includes(text));
}

// Markup in a document or in its name stays text.
await choose("<i>markup.pdf");
await shows(".block", "<img src=x> and <b>bold</b>");
assert.equal(await page.locator("#blocks img, #blocks b:text-is('bold'), #name i").count(), 0);

await choose("locked.pdf");
await answer("needs a password", "sesame");
await shows(".block", "Winter service");

await choose("table.csv");
await shows("td", "162");
assert.equal(await page.locator("#pages").isVisible(), false);

await choose("broken.pdf");
await shows("[role=alert]", "damaged");

assert.deepEqual(faults, []);
await browser.close();
console.log("done");
