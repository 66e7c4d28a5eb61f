// Serves a folder on loopback, and opens its games in headless Chromium.

import assert from "node:assert/strict";
import fs from "node:fs";
import http from "node:http";
import { createRequire } from "node:module";
import path from "node:path";

export const TARGET = path.resolve(process.env.CARGO_TARGET_DIR ?? "target");
export const SCREENSHOTS = path.join(TARGET, "web-test/screenshots");
// Only a failing check waits this many milliseconds.
const PATIENCE = 1000 * Number(process.env.PATIENCE ?? 90);

const require = createRequire(path.join(TARGET, "web-test/"));
const { chromium } = require("playwright-core");
const { PNG } = require("pngjs");

const TYPES = { ".html": "text/html", ".js": "text/javascript", ".wasm": "application/wasm" };
const OFFLINE = ["--disable-quic", "--no-first-run", "--disable-background-networking", "--disable-component-update",
  "--disable-sync", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"];
/** The flags that give Chromium each backend in software. */
const BACKENDS = {
  webgl2: ["--use-angle=swiftshader", "--enable-unsafe-swiftshader"],
  webgpu: ["--enable-unsafe-webgpu", "--enable-features=Vulkan", "--use-vulkan=swiftshader", "--use-angle=swiftshader"],
  neither: ["--disable-gpu", "--disable-3d-apis"],
};

/** Serves the files of some folders, of which the first that has one counts. */
export async function serve(...folders) {
  const server = http.createServer((request, response) => {
    const name = new URL(request.url, "http://127.0.0.1").pathname.replace(/\/$/, "/index.html");
    const file = folders.map((folder) => path.join(folder, name)).find((file) => fs.existsSync(file));
    if (!file) return response.writeHead(404).end();
    response.setHeader("Content-Type", TYPES[path.extname(file)] ?? "application/octet-stream");
    response.end(fs.readFileSync(file));
  });
  await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
  server.unref();
  return `http://127.0.0.1:${server.address().port}`;
}

export function launch(backend) {
  const executablePath = process.env.CHROMIUM ?? "/usr/bin/chromium";
  return chromium.launch({ executablePath, args: [...OFFLINE, ...BACKENDS[backend]] });
}

export async function waitFor(condition, what) {
  for (const deadline = Date.now() + PATIENCE; !(await condition()); await new Promise((go) => setTimeout(go, 50))) {
    assert(Date.now() < deadline, what());
  }
}

export const readPicture = (file) => PNG.sync.read(fs.readFileSync(file));

/** The share of two pictures' pixels in which a channel differs by more than `tolerance`. */
export function difference(one, other, tolerance) {
  assert.deepEqual([one.width, one.height], [other.width, other.height]);
  let count = 0;
  for (let pixel = 0; pixel < one.data.length; pixel += 4) {
    count += [0, 1, 2].some((channel) => Math.abs(one.data[pixel + channel] - other.data[pixel + channel]) > tolerance);
  }
  return count / (one.width * one.height);
}

/** A game in a page. It keeps the lines of the console, where the probe prints `NAME VALUE`. */
export class Game {
  lines = [];
  faults = [];

  constructor(page, backend) {
    Object.assign(this, { page, backend });
    page.setDefaultTimeout(PATIENCE);
    page.on("console", (message) => {
      // SwiftShader warns of its own speed whenever a screenshot is taken.
      const isFault = ["warning", "error"].includes(message.type()) && !/GPU stall|No available adapters/.test(message.text());
      (isFault ? this.faults : this.lines).push(message.text());
    });
    page.on("pageerror", (error) => this.faults.push(error.message));
  }

  /** Waits for a stage of its life, such as "running". */
  async expectStage(stage) {
    const current = () => this.page.getAttribute("html", "data-proscenium");
    await waitFor(async () => [stage, "failed"].includes(await current()), () => `it is never ${stage}: ${this.faults}`);
    assert.equal(await current(), stage, this.faults.join("\n"));
  }

  latest(name) {
    return this.lines.findLast((line) => line.startsWith(`${name} `))?.slice(name.length + 1);
  }

  /** Waits until this is the latest value. */
  expect(name, value) {
    return waitFor(() => this.latest(name) === value, () => `${name} is not ${value}: ${this.lines.slice(-8)} ${this.faults}`);
  }

  placeOf(widget) {
    return this.latest(`at.${widget}`).split(" ").map(Number);
  }

  command(line) {
    return this.page.evaluate((line) => probe(line), line);
  }

  /** Has the probe run a frame, and returns how many it has run. */
  async countFrames() {
    const before = this.lines.length;
    await this.command("report");
    await waitFor(() => this.lines.slice(before).some((line) => line.startsWith("report")), () => "it does not wake");
    return parseInt(this.latest("report"));
  }

  /** Lets the page draw frames for at least this many seconds of the game's own time, which a slow frame cannot hurry. */
  async run(seconds) {
    await this.page.evaluate(async (seconds) => {
      for (let last = performance.now(); seconds > 0; ) {
        await new Promise(requestAnimationFrame);
        seconds -= Math.min(0.25, (performance.now() - last) / 1000);
        last = performance.now();
      }
    }, seconds);
  }

  /** Presses each key in turn, and waits for whatever it opens or closes. */
  async walk(...keys) {
    for (const key of keys) {
      await this.page.keyboard.press(key);
      await this.run(0.8);
    }
  }

  async screenshot(name) {
    return PNG.sync.read(await this.page.screenshot({ path: path.join(SCREENSHOTS, `${name}-${this.backend}.png`) }));
  }
}
