"""From a tap to the changed screen, on a phone's page in Chromium with its CPU slowed."""

import asyncio
import shutil
from contextlib import ExitStack

from playwright.async_api import Browser, async_playwright

from benchmarks.load import drive, sides
from benchmarks.load.compare import tell
from games.registry import KEYS
from tests.support import sockets

SLOWED, TAPS = 6, 40
PHONE = {"width": 390, "height": 844}
# The bots' moves are tapped on a form made for them, which live.js sends like any other.
TAP = """async ([fields, sheet]) => {
  const painted = () => new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
  const seconds = [];
  const timed = async (control, changed) => {
    await new Promise((done) => setTimeout(done, 500));  // A pupil looks first.
    const start = performance.now();
    await new Promise((done) => {
      const watcher = new MutationObserver(() => changed() && done(watcher.disconnect()));
      watcher.observe(document.body, { attributes: true, childList: true, subtree: true });
      control.click();
    });
    await painted();
    seconds.push((performance.now() - start) / 1000);
  };
  const made = (tag, more) => Object.assign(document.createElement(tag), more);
  const [link, button] = [made("a", { href: `#${sheet}` }), made("button")];
  const form = made("form", { method: "post", hidden: true });
  form.toggleAttribute("data-move");
  form.append(...fields.map(([name, value]) => made("input", { type: "hidden", name, value })));
  form.append(button);
  page.root.append(link);
  if (sheet) await timed(link, () => document.querySelector(".sheet.is-open"));
  (document.querySelector(".sheet.is-open") ?? page.root).append(form);
  const [before, ask] = [page.root.dataset.revision, document.getElementById("ask")];
  const moved = () => page.root.dataset.revision !== before;
  await timed(button, () => moved() || (ask && !ask.hidden));
  if (!moved()) await timed(document.getElementById("ask-yes"), moved);
  [link, form].forEach((one) => one.remove());
  ui.closeSheet();
  return seconds;
}"""
SHOWS = "(revision) => Number(page.root.dataset.revision.split('.').pop()) >= revision"


async def measure(baseline: bool) -> dict[str, dict[str, dict[str, float]]]:
    result: dict[str, dict[str, dict[str, float]]] = {}
    program = shutil.which("chromium") or shutil.which("chromium-headless-shell")
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=program)
        for game in KEYS:
            for name in ("now", "0.1.0")[: 1 + baseline]:
                tell(f"{game}, {name}")
                with ExitStack() as stack:
                    side = sides.Ours(stack, game=game, is_baseline=name != "now")
                    taps: list[float] = []
                    while len(taps) < TAPS:
                        taps += await _play(browser, side, TAPS - len(taps))
                times = drive.Paced(seconds=taps)
                figures = {"p50_ms": times.percentile_ms(0.5), "p95_ms": times.percentile_ms(0.95)}
                result.setdefault(game, {})[name] = figures
    return result


async def _play(browser: Browser, side: sides.Ours, most: int) -> list[float]:
    """The browser holds seat 0, and sockets hold the others."""
    (plan,) = side.new_class(1, leave=None, by_sheets=True).tables
    url, seconds = side.webs[0].url, list[float]()
    table = sockets.Table(plan, [url])
    page = await browser.new_page(viewport=PHONE)  # type: ignore[arg-type]
    name, _, value = plan.cookies[0].partition("=")
    await page.context.add_cookies([{"name": name, "value": value, "url": url}])
    await page.goto(f"{url}/play/")
    await page.wait_for_selector("#live[data-link=socket]")
    devtools = await page.context.new_cdp_session(page)
    await devtools.send("Emulation.setCPUThrottlingRate", {"rate": SLOWED})
    await table.ready()
    while table.moves_left and len(seconds) < most:
        move = plan.moves[len(table.acknowledged)]
        if move.seat:
            await table.move()
            continue
        await page.wait_for_function(SHOWS, arg=table.seats[0].revision[-1])
        seconds += await asyncio.wait_for(page.evaluate(TAP, [move.fields, move.sheet]), 15)
        table.acknowledged.append((0, ""))
    await page.close()
    await table.close()
    return seconds
