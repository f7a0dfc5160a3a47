// The behaviour of the components in templates/ui.html. Pages work without it.
"use strict";
window.ui = (function () {
  const FOCUSABLE = "a[href], button:enabled, input:enabled:not([type=hidden]), select, textarea, summary, [tabindex='0']";
  const all = (selector, root) => Array.from((root || document).querySelectorAll(selector));
  const TOO_FRESH = 400;
  const COMMITS = ".table form[data-move] button:not([type=button]), .table button[form]";
  const guarded = new WeakMap();
  let hasSpare = false;
  let hash = "";
  let sheetId = null;
  let opener = null;
  let link = null;
  let isShown = false;
  let served = null; // The one sheet that a socket keeps in the page; null if all are there.
  let topBar = "";

  /** To measure or to move the focus lays the page out, so that waits until all changes are in. */
  const whenChanged = (measure) => queueMicrotask(measure);
  const sheet = () => sheetId && document.querySelector(`.sheet#${CSS.escape(sheetId)}`);
  const tell = (id) => document.dispatchEvent(new CustomEvent("sheet:wanted", { detail: id }));
  const focusable = (root) => all(FOCUSABLE, root).filter((one) => one.getClientRects().length);
  const showAwaited = (isAwaited) => link && link.classList.toggle("is-pending", isAwaited);

  /** A sheet that is not in the page opens as soon as it arrives. Until then its link shows the tap. */
  function openSheet(id, from) {
    showAwaited(false);
    if (!sheet()) opener = from;
    [sheetId, link, isShown] = [id, from, false];
    tell(id);
    catchBack();
    refreshSheet();
  }

  /** One spare entry in the history, which Back takes in place of the page. It is used again. */
  function catchBack() {
    if (!(history.state && history.state.spare)) history.pushState({ spare: true }, "");
    [hasSpare, hash] = [true, location.hash];
  }

  window.addEventListener("popstate", () => {
    if (!hasSpare || (history.state && history.state.spare) || location.hash !== hash) return;
    hasSpare = false;
    if (!document.dispatchEvent(new CustomEvent("back", { cancelable: true }))) {
      if (sheetId) catchBack();
    } else if (sheetId) closeSheet();
    else history.back();
  });

  /** A control that has only just come under the finger ignores a tap that was on its way. */
  function guard(controls) {
    for (const control of controls) {
      control.setAttribute("data-fresh", "");
      clearTimeout(guarded.get(control));
      guarded.set(control, setTimeout(() => control.removeAttribute("data-fresh"), TOO_FRESH));
    }
  }

  function refreshSheet() {
    const target = sheet();
    all(".sheet.is-open").forEach((one) => one !== target && one.classList.remove("is-open"));
    if (!target && [null, sheetId || ""].includes(served)) return closeSheet();
    if (target) target.classList.add("is-open");
    showAwaited(!target);
    dressTable();
    if (target && !isShown) greet(target);
    isShown = Boolean(target);
  }

  function greet(target) {
    const box = target.firstElementChild;
    guard(all(COMMITS, target));
    box.tabIndex = -1;
    all("[data-fetch]:not([data-keep])", target).forEach((place) => fetchInto(place, place.dataset.fetch));
    target.dispatchEvent(new CustomEvent("sheet:opened", { bubbles: true, detail: { opener: link } }));
    whenChanged(() => box.focus({ preventScroll: true }));
  }

  function closeSheet() {
    if (sheet()) sheet().classList.remove("is-open");
    const wasOpen = Boolean(sheetId);
    sheetId = null;
    showAwaited(false);
    dressTable();
    if (!wasOpen) return;
    guard(all(COMMITS));
    tell("");
    whenChanged(() => {
      const back = opener && opener.isConnected ? opener : document.getElementById("main");
      if (back && !sheetId) back.focus({ preventScroll: true });
    });
  }

  /** A table's top bar tells whether this seat must act, and what happened last. */
  function dressTable() {
    const table = document.querySelector(".table");
    if (!table) return;
    table.classList.toggle("table--due", Boolean(table.querySelector("[data-due]")));
    table.classList.toggle("table--sheet", Boolean(sheet()));
    for (const echo of all("[data-echo]", table)) {
      const source = table.querySelector(echo.dataset.echo);
      const text = source ? source.textContent : "";
      if (echo.textContent !== text) echo.textContent = text;
    }
    const open = sheet();
    if (!open) return;
    open.style.setProperty("--top-bar", topBar); // It seldom changes, which spares a second layout.
    whenChanged(() => {
      topBar = `${table.querySelector(".table__top").getBoundingClientRect().bottom}px`;
      open.style.setProperty("--top-bar", topBar);
    });
  }

  /** Loads the content of an ordinary page into a sheet. */
  async function fetchInto(place, address) {
    const response = await fetch(address, { headers: { "X-Part": document.documentElement.lang } });
    if (!response.ok) return;
    place.innerHTML = await response.text();
    place.setAttribute("data-keep", "");
    refresh();
  }

  function step(button) {
    const input = button.parentNode.querySelector("input");
    const next = Number(input.value) + Number(button.dataset.step) * Number(input.step || 1);
    input.value = Math.min(Number(input.max), Math.max(Number(input.min), next));
    input.dispatchEvent(new Event("input", { bubbles: true }));
    input.dispatchEvent(new Event("change", { bubbles: true }));
  }

  // Hints are remembered for the tab alone, so the next pupil on this tablet gets them too.
  const learnt = new Set();
  try {
    JSON.parse(sessionStorage.getItem("hints") || "[]").forEach((key) => learnt.add(key));
  } catch (blocked) { /* Storage can be switched off. */ }

  function learn(key) {
    if (learnt.has(key)) return;
    learnt.add(key);
    try {
      sessionStorage.setItem("hints", JSON.stringify(Array.from(learnt)));
    } catch (blocked) { /* As above. */ }
    showHints();
  }

  const showHints = () => all("[data-hint]").forEach((hint) => { hint.hidden = learnt.has(hint.dataset.hint); });

  const slideShown = new Map();
  function showSlides(deck, by) {
    const slides = all(".slide", deck);
    const at = Math.max(0, Math.min(slides.length - 1, (slideShown.get(deck.id) || 0) + by));
    slideShown.set(deck.id, at);
    slides.forEach((slide, number) => { slide.hidden = number !== at; });
    deck.querySelector("[data-slide-count]").textContent = `${at + 1} / ${slides.length}`;
    deck.querySelector("[data-slide='-1']").setAttribute("aria-disabled", at === 0);
    deck.querySelector("[data-slide='1']").setAttribute("aria-disabled", at === slides.length - 1);
  }

  /** Puts back what new HTML does not know: the open sheet, the slide, the hints already read. */
  function refresh() {
    showHints();
    all("[data-script]").forEach((part) => import(part.dataset.script));
    all("[data-slides]").forEach((deck) => showSlides(deck, 0));
    refreshSheet();
  }

  document.addEventListener("click", (event) => {
    const hit = (selector) => event.target.closest(selector);
    const anchor = hit("a[href^='#']");
    const id = anchor && anchor.getAttribute("href").slice(1);
    const target = id && document.getElementById(id);
    if (hit("[data-close]") || event.target.classList.contains("sheet")) {
      event.preventDefault();
      closeSheet();
    } else if (id && (!target || target.classList.contains("sheet"))) {
      event.preventDefault();
      openSheet(id, anchor);
    } else if (hit("a[data-into]")) {
      event.preventDefault();
      const place = document.getElementById(hit("a").dataset.into);
      fetchInto(place, hit("a").href).then(() => openSheet(place.closest(".sheet").id, hit("a")));
    } else if (hit("[data-step]")) step(hit("[data-step]"));
    else if (hit("[data-dismiss]")) learn(hit("[data-hint]").dataset.hint);
    else if (hit("[data-slide]")) showSlides(hit("[data-slides]"), Number(hit("[data-slide]").dataset.slide));
    else if (hit("[data-print]")) window.print();
  });

  document.addEventListener("keydown", (event) => {
    if (sheetId && event.key === "Escape") closeSheet();
    if (!sheet() || event.key !== "Tab") return;
    const stops = focusable(sheet());
    const at = stops.indexOf(document.activeElement);
    if (event.shiftKey ? at <= 0 : at === stops.length - 1 || !sheet().contains(document.activeElement)) {
      event.preventDefault();
      const [beside] = at === stops.length - 1 && !event.shiftKey ? all("[data-beside-sheets]").flatMap(focusable) : [];
      (beside || stops[event.shiftKey ? stops.length - 1 : 0]).focus();
    }
  });

  // Back must not bring an earlier pupil's page out of the browser's memory.
  window.addEventListener("pageshow", (event) => event.persisted && location.reload());
  refresh();
  return { COMMITS, all, guard, whenChanged, catchBack, refresh, learn, openSheet, closeSheet, serveSheet: (id) => { served = id; } };
})();
