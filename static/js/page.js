// Puts new HTML into a live page, keeping focus, scroll and half-made choices. Runs the clocks.
"use strict";
window.page = (function () {
  const root = document.getElementById("live");
  const drafts = new Map();
  const ticked = (input) => input.type === "checkbox" || input.type === "radio";
  const TYPED = "input:not([type=hidden]), select, textarea";
  const typedInputs = (within) => ui.all(TYPED, within).filter((input) => input.form);

  /** A form is the same form while its address, hidden fields and seat are: a device may be passed on. */
  function formKey(form) {
    const own = ui.all("input[type=hidden]", form).filter((input) => !["csrfmiddlewaretoken", "page", "command"].includes(input.name));
    const table = form.closest(".table");
    return JSON.stringify([table && table.dataset.seat, form.getAttribute("id"), form.getAttribute("action"), own.map((input) => [input.name, input.value])]);
  }
  const inputKey = (input) => (ticked(input) ? `${input.name}=${input.value}` : input.name);

  function rememberDraft(event) {
    const form = event.target.form;
    if (!form) return;
    const key = formKey(form);
    const draft = drafts.get(key) || new Map();
    for (const input of typedInputs(form).concat(event.target)) {
      if (ticked(input)) draft.set(inputKey(input), input.checked);
      else if (input === event.target) draft.set(inputKey(input), input.value);
    }
    drafts.set(key, draft);
  }

  function restoreDrafts() {
    if (!drafts.size) return;
    for (const input of typedInputs(root)) {
      const draft = drafts.get(formKey(input.form));
      const value = draft && draft.get(inputKey(input));
      if (value === undefined || input.disabled) continue;
      if (ticked(input)) input.checked = value;
      else if (input.value !== value) input.value = value;
    }
  }

  /** True if there was one. */
  function forgetDraft(key, form) {
    if (form.isConnected && formKey(form) === key) form.reset();
    return drafts.delete(key);
  }

  function morph(place, content, morphStyle) {
    const active = document.activeElement;
    const typing = active && active.form && active.matches(TYPED) && !ticked(active) && drafts.has(formKey(active.form));
    const isKept = (old, fresh) => old.id && old.id === fresh.id && (old.hasAttribute("data-keep") || fresh.hasAttribute("data-stand-in"));
    // Only a whole page can be another seat's, whose equal forms must lose what was typed into them.
    const isSame = (old, fresh) => place !== root && old.isEqualNode(fresh);
    Idiomorph.morph(place, content, {
      morphStyle,
      ignoreActiveValue: typing && active.tagName !== "SELECT",
      callbacks: {
        beforeNodeMorphed: (old, fresh) => !isKept(old, fresh) && !isSame(old, fresh),
        beforeAttributeUpdated: (name, node) =>
          !(name === "open" && node.tagName === "DETAILS") &&
          !(name === "class" && node.classList.contains("is-open")) &&
          name !== "data-fresh" &&
          !(name === "tabindex" && node === active),
      },
    });
  }

  const placeOf = (id) => `<template id="${id}"></template>`;
  const placesIn = (html) => Array.from(html.matchAll(/<template id="([^"]+)">/g), (found) => found[1]);
  const workshop = document.implementation.createHTMLDocument(); // What is parsed here loads no pictures.

  /** Replaces one fragment, and leaves those inside it as they are. False if it has no place yet. */
  function put(id, html, inner) {
    const old = document.getElementById(id);
    if (!old) return false;
    const box = workshop.importNode(old.parentNode, false); // So that SVG is read as SVG.
    box.innerHTML = html || placeOf(id);
    const places = placesIn(html).length ? ui.all("template[id]", box).filter((one) => inner.get(one.id)) : [];
    for (const place of places) {
      const standIn = inner.get(place.id).cloneNode(false);
      standIn.setAttribute("data-stand-in", "");
      place.replaceWith(standIn);
    }
    const fresh = box.firstElementChild;
    if (fresh.tagName === old.tagName) morph(old, fresh, "outerHTML");
    else old.replaceWith(fresh);
    const misplaced = places.length ? ui.all("[data-stand-in]", document.getElementById(id)) : [];
    misplaced.forEach((standIn) => standIn.replaceWith(inner.get(standIn.id)));
    return true;
  }

  /** An empty fragment is gone. Each of the rest waits until the one that places it is in. */
  function putAll(parts) {
    Object.keys(parts).filter((id) => !parts[id]).forEach((id) => put(id, "", new Map()));
    const inner = new Map(Object.values(parts).flatMap(placesIn).map((id) => [id, document.getElementById(id)]));
    let waiting = Object.keys(parts).filter((id) => parts[id]);
    const ready = (id) => !waiting.some((outer) => parts[outer].includes(placeOf(id)));
    for (let before = 0; waiting.length !== before;) {
      before = waiting.length;
      waiting = waiting.filter((id) => !(ready(id) && put(id, parts[id], inner)));
    }
  }

  let clocks = {};
  let clocksAt = 0;
  function drawClocks() {
    for (const face of ui.all("[data-clock]")) {
      const clock = clocks[face.dataset.clock];
      face.hidden = !clock;
      if (!clock) continue;
      const [left, waits] = clock;
      const run = waits === null ? 0 : Math.max(0, performance.now() - clocksAt - waits);
      const seconds = Math.ceil(Math.max(0, left - run) / 1000);
      const text = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
      if (face.textContent !== text) face.textContent = text;
      face.classList.toggle("clock--short", seconds <= 10);
    }
  }

  // A screen reader hears what changed once things settle, not every step of a busy table.
  const spoken = new Map();
  let announcing = null;
  function announce() {
    announcing = null;
    const news = [];
    ui.all("[data-announce]").forEach((place, number) => {
      const source = place.dataset.announce === "first" ? place.querySelector("p") : place;
      const text = source ? source.textContent.trim() : "";
      if (text && text !== spoken.get(number)) news.push(text);
      spoken.set(number, text);
    });
    if (news.length) document.getElementById("announcer").textContent = news.reverse().join(" ");
  }

  const scene = () => [".table", ".table--over", ".pass-on"].filter((part) => root.querySelector(part)).join();

  /** A phone may be scrolled far down as a game starts or ends, or when it is to be passed on. */
  function lookAtScene() {
    const result = root.querySelector(".result");
    scrollTo(0, 0);
    if (result) result.scrollIntoView({ block: "nearest" });
  }

  /** Each button that makes a move, with what it does and where it is. */
  function commits() {
    return ui.all(ui.COMMITS, root).filter((button) => button.form && button.offsetParent !== null).map((button) => {
      const does = formKey(button.form).replace(/(\["prompt","\w+):\d+/, "$1") + button.name + button.value;
      return { button, does, box: button.getBoundingClientRect() };
    });
  }

  function guardNew(before) {
    const near = (one, other) => Math.abs(one.left - other.left) < 20 && Math.abs(one.top - other.top) < 20;
    const isNew = (now) => !before.some((was) => was.does === now.does && near(was.box, now.box));
    ui.guard(commits().filter(isNew).map((now) => now.button));
  }

  function show(update) {
    const before = update.page !== undefined || update.parts ? commits() : [];
    const focused = root.contains(document.activeElement) && document.activeElement;
    const home = focused && focused.parentElement.closest("[id]:not(form)");
    const sceneBefore = scene();
    if (update.page !== undefined) morph(root, update.page, "innerHTML");
    putAll(update.parts || {});
    ui.serveSheet(update.n ? update.sheet || "" : null);
    clocks = update.clocks;
    clocksAt = performance.now();
    root.dataset.revision = update.rev.join(".");
    if (update.page !== undefined || update.parts) {
      restoreDrafts();
      ui.refresh();
      const behind = Boolean(root.querySelector(".cover"));
      ui.all(".table__game, [data-coverable]").forEach((one) => one.classList.toggle("is-covered", behind));
      announcing = announcing || setTimeout(announce, 1500);
      document.dispatchEvent(new CustomEvent("live:updated"));
      ui.whenChanged(() => {
        if (focused && document.activeElement === document.body) focusNear(home);
        if (scene() !== sceneBefore) lookAtScene();
        guardNew(before);
      });
    }
    drawClocks();
  }

  function focusNear(home) {
    const nearest = home && home.isConnected && home.getClientRects().length ? home : document.getElementById("main");
    nearest.tabIndex = -1;
    nearest.focus({ preventScroll: true });
  }

  let toastTimer = null;
  function toast(text) {
    const box = document.getElementById("toast");
    if (!text && box.hidden) return;
    box.textContent = text;
    box.hidden = !text;
    clearTimeout(toastTimer);
    toastTimer = setTimeout(() => { box.hidden = true; }, 6000);
  }

  /** The browser then scrolls a focused control clear of the bars that stay put, however tall. */
  function padForBars() {
    const height = (bar) => (bar && getComputedStyle(bar).position === "sticky" ? bar.offsetHeight + 8 : 0);
    const [top, bottom] = [".table__top", ".dock"].map((bar) => height(root.querySelector(bar)));
    document.documentElement.style.scrollPadding = `${top}px 0 calc(${bottom}px + var(--hearing, 0px))`;
  }

  /** A message floats above everything, so it gives way if it would hide the keyboard's focus. */
  function moveNotesAside(event) {
    const face = event.target.matches(".choice > input") ? event.target.nextElementSibling : event.target;
    root.querySelectorAll(".pupil-notes, .table__event").forEach((notes) => {
      if (notes.contains(event.target)) return;
      notes.classList.remove("is-aside");
      const [over, under] = [notes, face].map((one) => one.getBoundingClientRect());
      const keyboard = [face, ...face.querySelectorAll("*")].some((one) => getComputedStyle(one).outlineStyle !== "none");
      notes.classList.toggle("is-aside", keyboard && under.top < over.bottom && under.bottom > over.top);
    });
  }

  root.addEventListener("focusin", (event) => {
    if (event.target.tabIndex < 0) return ui.all(".is-aside", root).forEach((notes) => notes.classList.remove("is-aside"));
    padForBars();
    moveNotesAside(event);
  });
  root.addEventListener("input", rememberDraft);
  root.addEventListener("change", rememberDraft);
  setInterval(drawClocks, 250);
  return { root, show, toast, formKey, forgetDraft };
})();
