// Plays the folder that `./dev web` builds, and the probe, on WebGL 2 and on WebGPU. Words on the command line choose among the checks.

import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";

import { Game, SCREENSHOTS, TARGET, difference, launch, readPicture, serve, waitFor } from "./browser.mjs";

const site = await serve(path.join(TARGET, "site"), path.join(TARGET, "web-test"));
const native = (page) => readPicture(path.join(TARGET, "web-test/native", `${page} Dark.png`));
const stored = (game, key) => game.page.evaluate((key) => localStorage.getItem(key), key);

async function start(game, name) {
  game.lines.length = 0;
  await game.page.goto(`${site}/${name}/`);
  await game.expectStage("running");
  assert.equal(await game.page.getAttribute("html", "data-proscenium-backend"), game.backend);
  await game.run(0.5);
}

async function edit(game, field) {
  await game.page.mouse.click(...game.placeOf(field));
  await game.expect("focus", field);
  await game.expect("typing", "true");
}

const onEachBackend = {
  async "the gallery looks as it does on a desktop"(game) {
    await start(game, "gallery");
    // The middle of each page's tab. One page never stands still, and can only be roughly alike.
    for (const [page, x, isStill] of [["Text", 245, true], ["Inventory", 490, true], ["Layout", 960, true], ["Effects", 770, false]]) {
      await game.page.mouse.click(x, 66);
      await game.page.mouse.move(4, 4);
      await game.run(1.5);
      const share = difference(await game.screenshot(`gallery-${page}`), native(page), 8);
      assert(share < (isStill ? 0.002 : 0.1), `${(100 * share).toFixed(2)}% of the pixels of ${page} differ from the native picture`);
    }
  },

  async "the demo is played, and its save outlives the page"(game) {
    await start(game, "demo");
    const title = await game.screenshot("demo-title");
    await game.walk("Enter", "Enter");
    const loading = await game.screenshot("demo-loading");
    const hasEntered = async () => {
      await game.walk("Enter");
      return difference(loading, await game.screenshot("demo-dialogue"), 24) > 0.5;
    };
    await waitFor(hasEntered, () => "the level never starts");
    await game.run(1);
    await game.walk("Escape");
    await game.page.keyboard.down("KeyW");
    await game.run(0.5);
    await game.page.keyboard.up("KeyW");
    const level = await game.screenshot("demo-level");
    assert(difference(title, level, 24) > 0.3, "the title is still there");
    await game.walk("Escape");
    assert(difference(level, await game.screenshot("demo-pause"), 8) > 0.3, "there is no pause menu");

    await start(game, "demo");
    const saves = await game.page.evaluate(() => Object.keys(localStorage));
    assert(saves.some((key) => /^shardkeeper\/.*\d\.json$/.test(key)), `the storage has only ${saves}`);
    await game.screenshot("demo-continue");
  },

  async "the canvas follows the page, and fills the display when asked"(game) {
    await start(game, "probe");
    await game.page.setViewportSize({ width: 900, height: 500 });
    await game.expect("size", "900 500");
    await game.command("size 640 480");
    await game.page.mouse.click(...game.placeOf("B"));
    await game.expect("said", "B");
    await game.command("fullscreen");
    await waitFor(() => game.page.evaluate(() => document.fullscreenElement?.id === "proscenium"), () => "it is not in full screen");
    // Without a display the canvas keeps its size, so nothing else has the game look at its window.
    await game.countFrames();
    await game.page.evaluate(() => document.exitFullscreen());
    await game.countFrames();
    await game.expect("mode", "Windowed");
    await game.expect("size", "900 500");
    await game.expect("largest", "[900, 500]");
  },
};

const onOneBackend = {
  async "text is typed, copied and pasted"(game) {
    await start(game, "probe");
    await edit(game, "Name");
    await game.page.keyboard.type("Ada 7");
    await game.expect("text.Name", "Ada 7");
    await game.walk("Control+a", "Control+c");
    assert.equal(await game.page.evaluate(() => navigator.clipboard.readText()), "Ada 7");
    await game.page.evaluate(() => navigator.clipboard.writeText("Zoë"));
    await game.walk("Control+v", "Shift+Insert");
    await game.expect("text.Name", "ZoëZoë");
  },

  async "a finger presses a button"(game) {
    await start(game, "probe");
    await game.page.touchscreen.tap(...game.placeOf("B"));
    await game.expect("said", "B");
    await game.expect("method", "Touch");
  },

  async "a pad of the browser's works the menu"(game) {
    // Chromium cannot be given a pad, so its one function that lists them is stood in for.
    await game.page.addInitScript(() => {
      const own = (prototype, values) => Object.create(prototype, Object.getOwnPropertyDescriptors(values));
      const pad = () => own(Gamepad.prototype, {
        id: "Xbox 360 Controller (STANDARD GAMEPAD)", index: 0, connected: true, mapping: "standard", timestamp: 0, axes: [0, 0, 0, 0],
        buttons: Array.from({ length: 17 }, (_, index) => own(GamepadButton.prototype, { pressed: index === window.held, value: Number(index === window.held) })),
      });
      navigator.getGamepads = () => [window.isPlugged ? pad() : null];
    });
    await start(game, "probe");
    await game.page.evaluate(() => (window.isPlugged = true));
    await game.expect("pads", "[[0]]");
    for (const [button, name, value] of [[13, "focus", "B"], [0, "said", "B"]]) {
      for (const held of [button, -1]) {
        await game.page.evaluate((held) => (window.held = held), held);
        await game.run(0.1);
      }
      await game.expect(name, value);
    }
    await game.page.evaluate(() => (window.isPlugged = false));
    await game.expect("notice", "PadLost(PadId(0))");
  },

  async "bindings outlive the page, and a broken file is kept aside"(game) {
    await start(game, "probe");
    await game.page.evaluate(() => localStorage.setItem("probe/keys.toml", "not [ toml"));
    await game.page.mouse.click(...game.placeOf("Jump"));
    await game.expect("rebinding", "true");
    await game.walk("KeyK");
    await game.command("save probe/keys.toml");
    await game.expect("wrote", "Ok(())");
    assert.equal(await stored(game, "probe/keys.toml.broken"), "not [ toml");
    assert.match(game.faults.pop(), /has been kept as/);
    await start(game, "probe");
    await game.expect("jump", "J");
    await game.command("load ./probe/keys.toml");
    await game.expect("jump", "K");
  },

  async "a full storage is an error"(game) {
    await start(game, "probe");
    await game.page.evaluate(() => {
      for (let size = 1 << 23; size >= 1; size >>= 1) {
        try { localStorage.setItem(size, "x".repeat(size)); } catch {}
      }
    });
    await game.command("save probe/keys.toml");
    await waitFor(() => /storage refused.*quota/.test(game.latest("wrote")), () => `it wrote ${game.latest("wrote")}`);
  },

  async "the mouse is captured, and the game hears Escape when the browser frees it"(game) {
    await start(game, "probe");
    const isLocked = () => game.page.evaluate(() => document.pointerLockElement !== null);
    await game.page.mouse.click(...game.placeOf("B"));
    await game.command("play");
    await waitFor(isLocked, () => "the pointer is not locked");
    await game.page.evaluate(() => document.exitPointerLock());
    await game.expect("notice", "Menu");
    await game.page.mouse.click(100, 100);
    await waitFor(isLocked, () => "a click does not lock the pointer again");
    await game.command("quit");
    await waitFor(async () => !(await isLocked()), () => "the pointer stays locked after the end");
  },

  async "a game that stands still draws no frames"(game) {
    await start(game, "probe");
    await game.run(1);
    const before = await game.countFrames();
    await game.run(1);
    assert((await game.countFrames()) - before <= 3);
  },

  async "a lost context comes back with the same picture"(game) {
    await start(game, "probe");
    const before = await game.screenshot("before-loss");
    await game.page.evaluate(() => (window.fault = proscenium.getContext("webgl2").getExtension("WEBGL_lose_context")).loseContext());
    await game.walk("Shift");
    await game.page.evaluate(() => fault.restoreContext());
    await waitFor(async () => difference(before, await game.screenshot("after-loss"), 2) === 0, () => `it stays blank: ${game.faults}`);
    assert(game.faults.splice(0).some((fault) => fault.includes("its WebGL context is lost")));
  },

  async "a game gets its last call when its page is left"(game) {
    await start(game, "probe");
    // This is what a browser sends a page that it keeps for the Back button.
    await game.page.evaluate(() => dispatchEvent(new PageTransitionEvent("pagehide", { persisted: true })));
    await game.expect("exiting", "now");
  },

  async "a canvas in an article keeps to its place"(game) {
    const body = `<!doctype html><link rel="icon" href="data:,"><p style="height: 1200px">An article</p><canvas id="proscenium" width="400" height="300"></canvas>
      <script type="module">import start from "./game.js"; start().catch(() => {});</script>`;
    await game.page.route("**/probe/", (route) => route.fulfill({ contentType: "text/html", body }));
    await start(game, "probe");
    // A dense display gives the canvas more pixels than it has in the page's layout.
    await game.page.evaluate(() => Object.assign(proscenium, { width: 800, height: 600 }));
    assert.deepEqual(await game.page.evaluate(() => [scrollY, proscenium.offsetWidth, proscenium.offsetHeight]), [0, 400, 300]);
    await game.page.locator("canvas").scrollIntoViewIfNeeded();
    await game.command("panic");
    await game.expectStage("failed");
    assert.deepEqual(await game.page.locator("[role=alert]").boundingBox(), await game.page.locator("canvas").boundingBox());
    game.faults.length = 0;
  },

  async "quitting and a panic are shown on the page"(game) {
    await start(game, "minimal");
    await game.walk("ArrowDown", "ArrowDown", "Enter");
    await game.expectStage("ended");
    assert(await game.page.isVisible("text=Play again"));
    await start(game, "probe");
    await game.command("panic");
    await game.expectStage("failed");
    assert.match(await game.page.textContent("[role=alert]"), /as it was told to/);
    game.faults.length = 0;
  },

  async "the bar fills while the game loads, and a failed download is named"(game) {
    // The game's start waits, so that the bar can be looked at.
    await game.page.route("**/minimal/game.js", (route) => route.fulfill({
      contentType: "text/javascript",
      body: "export default async ({ module_or_path }) => { await module_or_path.arrayBuffer(); await new Promise(() => {}); }",
    }));
    await game.page.goto(`${site}/minimal/`, { waitUntil: "commit" });
    await waitFor(() => game.page.$eval("#bar", (bar) => bar.position === 1).catch(() => false), () => "the bar never fills");
    await game.screenshot("loading");
    await game.page.route("**/game_bg.wasm", (route) => route.fulfill({ status: 404 }));
    await game.page.reload();
    await game.page.waitForSelector("text=the server answered 404");
    game.faults.length = 0;
  },
};

const withoutGraphics = {
  async "a browser with neither backend is told so"(game) {
    await game.page.goto(`${site}/minimal/`);
    await game.expectStage("failed");
    assert.match(await game.page.textContent("[role=alert]"), /offers neither WebGPU nor WebGL 2/);
    await game.screenshot("refusal");
    game.faults.length = 0;
  },
};

fs.mkdirSync(SCREENSHOTS, { recursive: true });
const checks = { webgl2: { ...onEachBackend, ...onOneBackend }, webgpu: onEachBackend, neither: withoutGraphics };
let [passed, failed] = [0, 0];
for (const [backend, named] of Object.entries(checks)) {
  const browser = await launch(backend);
  for (const [words, check] of Object.entries(named)) {
    const name = `${backend}: ${words}`;
    if (!process.argv.slice(2).every((word) => name.includes(word))) continue;
    const permissions = ["clipboard-read", "clipboard-write"];
    const context = await browser.newContext({ viewport: { width: 1280, height: 720 }, hasTouch: true, permissions });
    try {
      const game = new Game(await context.newPage(), backend);
      await check(game);
      assert.deepEqual(game.faults, []);
      console.log(`ok      ${name}`);
      passed += 1;
    } catch (error) {
      console.log(`FAILED  ${name}: ${error.message}`);
      failed += 1;
    }
    await context.close();
  }
  await browser.close();
}
console.log(`\n${passed} passed, ${failed} failed`);
process.exit(failed > 0 || passed === 0 ? 1 : 0);
