// Underlines the glossary's words wherever they appear, and explains the one that is tapped.
"use strict";
(async function () {
  // A word on a control is left alone: a tap there must do what the control says.
  const LEFT_ALONE = "a, button, label, summary, select, textarea, svg, script, h1, hard-words, .glossary, #reading, .sr-only, [translate=no], [data-unexplained], [aria-hidden=true], [role=alert], [role=status]";
  const dialog = document.getElementById("words");
  const store = document.createElement("template");
  try {
    const answer = await fetch(document.getElementById("reading").dataset.glossary, { headers: { "X-Part": document.documentElement.lang } });
    store.innerHTML = await answer.text();
  } catch (offline) { /* "Hard words" is then a plain link. */ }
  const entries = ui.all("[data-word]", store.content);
  if (!entries.length) return;

  // One pattern for all the words would take an old tablet a tenth of a second to compile.
  const WORD = /\p{L}+/gu;
  const KEY_LENGTH = 2;
  const isCapital = (text) => text[0] !== text[0].toLowerCase();
  const isLetter = (character = "") => character.toLowerCase() !== character.toUpperCase();
  const forms = entries.flatMap((entry) => entry.dataset.forms.split("|").map((form) => ({ entry, form })));
  const byStart = new Map();
  for (const one of forms.sort((one, other) => other.form.length - one.form.length)) {
    const key = one.form.slice(0, KEY_LENGTH).toLowerCase();
    byStart.set(key, [...(byStart.get(key) || []), one]);
  }

  /** The words that a form matches at this place in a text, or "". A closing * is any ending. */
  function matchAt(text, at, form) {
    const stem = form.replace("*", "");
    let end = at + stem.length;
    if (text.slice(at, end).toLowerCase() !== stem.toLowerCase()) return "";
    while (stem !== form && isLetter(text[end])) end += 1;
    return isLetter(text[end]) ? "" : text.slice(at, end);
  }

  /** The hard words of a text. A form with a capital matches only with it. */
  function found(text, isInGame) {
    const words = [];
    let end = 0;
    for (const { index: at } of text.matchAll(WORD)) {
      const candidates = at >= end && byStart.get(text.slice(at, at + KEY_LENGTH).toLowerCase());
      const first = candidates && candidates.find(({ form }) => matchAt(text, at, form));
      if (!first) continue;
      const word = matchAt(text, at, first.form);
      const fits = ({ entry, form }) => (isCapital(word) || !isCapital(form)) && (!entry.dataset.game || isInGame(entry.dataset.game));
      const meant = candidates.find((one) => one.form === first.form && fits(one));
      if (meant) words.push({ entry: meant.entry, word, at });
      end = at + word.length;
    }
    return words;
  }

  function markText(node) {
    const place = node.parentElement;
    const words = place && node.length > 1 ? found(node.data, (game) => place.closest(`.game-${game}`)) : [];
    if (!words.length || place.closest(LEFT_ALONE)) return;
    const whole = document.createElement("hard-words"); // One box, in case its parent is a flex row.
    let from = 0;
    for (const { entry, word, at } of words) {
      const marked = document.createElement("hard-word");
      [marked.textContent, marked.dataset.means] = [word, entry.dataset.word];
      whole.append(node.data.slice(from, at), marked);
      from = at + word.length;
    }
    whole.append(node.data.slice(from));
    node.replaceWith(whole);
  }

  function mark(root) {
    const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
    const texts = root.nodeType === Node.TEXT_NODE ? [root] : [];
    while (walker.nextNode()) texts.push(walker.currentNode);
    texts.forEach(markText);
  }

  function show(shown) {
    dialog.querySelector("ul").replaceChildren(...shown.map((entry) => entry.cloneNode(true)));
    reading.open(dialog);
  }

  document.addEventListener("click", (event) => {
    const word = event.target.closest("hard-word");
    if (word) show(entries.filter((entry) => entry.dataset.word === word.dataset.means));
    if (!event.target.closest("[data-hard-words]")) return;
    event.preventDefault();
    ui.closeSheet();
    // The way to a word on a card or a button, and the way by keyboard: this page's words come first.
    const here = found(document.body.innerText, (game) => document.querySelector(`.game-${game}`));
    show(Array.from(new Set([...here.map((one) => one.entry), ...entries])));
  });

  const watcher = new MutationObserver((changes) => {
    changes.flatMap((one) => (one.type === "childList" ? Array.from(one.addedNodes) : [one.target])).forEach(mark);
    watcher.takeRecords();
  });
  mark(document.body);
  watcher.observe(document.body, { subtree: true, childList: true, characterData: true });
})();
