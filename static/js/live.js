// Keeps a live page current over a socket, or by polling where there is none, and sends its forms.
"use strict";
(function () {
  const QUIET = 3500; // The server speaks at least every 2.5 s.
  const POLL = 1200;
  const PATIENCE = 3000;
  const DOUBLE_TAP = 450;
  const LONG_AGO = -Infinity; // Times come from performance.now(), since a tablet's clock can be set back.
  const { root } = page;
  const start = JSON.parse(root.dataset.start);
  const pending = new Map();
  let revision = start.rev;
  let socket = null;
  let socketWorks = false;
  let count = 0;
  let whole = false; // The page holds every update of this socket so far.
  let heardAt = performance.now();
  let socketAt = 0;
  let spokeAt = 0;
  let connectAt = 0;
  let failures = 0;
  let polling = false;
  let polledAt = performance.now();
  let heldUntil = 0;
  let digest = "none";
  let leaving = false;
  let sheet = "";
  let asked = null; // The move that is being read back.

  function reload() {
    if (!leaving) location.reload();
    leaving = true;
  }

  function setOffline(offline) {
    document.getElementById("offline").hidden = !offline;
    root.dataset.link = offline ? "lost" : socketWorks ? "socket" : "polling";
  }

  /** Shows an update unless the page already has a newer one. */
  function take(update) {
    if (update.assets !== undefined && update.assets !== start.assets) return reload();
    const differs = update.rev.findIndex((number, at) => number !== revision[at]);
    if (update.rev.length === revision.length && update.rev[differs] < revision[differs]) return false;
    revision = update.rev;
    page.show(update);
    return true;
  }

  function tell(message) {
    spokeAt = performance.now();
    socket.send(JSON.stringify(Object.assign({ read: count }, message)));
  }

  function connect() {
    const opened = new WebSocket(`${location.protocol === "https:" ? "wss" : "ws"}://${location.host}/ws${location.pathname}${sheet && `?sheet=${encodeURIComponent(sheet)}`}`);
    socket = opened;
    socketAt = performance.now();
    count = 0;
    whole = false;
    opened.onclose = () => socket === opened && dropSocket();
    opened.onmessage = (event) => {
      if (socket !== opened) return;
      const message = JSON.parse(event.data);
      socketAt = performance.now();
      if (message.wait) return holdPolls();
      heardAt = socketAt;
      if (message.gone) return reload();
      if (message.n > count || (message.n === count && message.beat)) follow(message);
      if (message.ack !== undefined) settle(message.ack, message);
    };
  }

  /** Fragments make sense only on top of every update before them. */
  function follow(message) {
    const follows = whole && count === (message.beat ? message.n : message.after ?? message.n - 1);
    count = message.n;
    whole = (follows || message.page !== undefined) && (message.beat || take(message));
    if (!whole) tell({ resync: true });
    else if (!socketWorks && sheet !== (message.sheet || "")) tell({ sheet });
    else if (performance.now() - spokeAt > 6000 || count % 100 === 0 || message.after) tell({});
    if (count > 1 || message.beat) failures = 0;
    socketWorks = true;
    heldUntil = 0;
    digest = "none";
    setOffline(false);
  }

  /** The server is there but crowded: more polls would only keep everyone waiting longer. */
  function holdPolls() {
    heldUntil = performance.now() + 4000 + 4000 * Math.random();
  }

  function dropSocket() {
    const old = socket;
    socket = null;
    socketWorks = false;
    failures += 1;
    connectAt = performance.now() + Math.min(10000, 300 * 2 ** failures) * (0.5 + Math.random());
    polledAt = LONG_AGO;
    old.close();
  }

  async function request(address, options) {
    const abort = new AbortController();
    const timer = setTimeout(() => abort.abort(), options.patience || PATIENCE);
    const headers = { "X-Live": digest, "X-CSRFToken": csrfToken() };
    try {
      const response = await fetch(address, Object.assign({ headers, signal: abort.signal, cache: "no-store" }, options));
      if (response.redirected) return { go: response.url };
      if (response.status === 403 || response.status === 404) return { gone: true };
      return await response.json();
    } finally {
      clearTimeout(timer);
    }
  }

  function csrfToken() {
    const cookie = document.cookie.match(/(?:^|; )csrftoken=([^;]+)/);
    return cookie ? cookie[1] : root.dataset.token;
  }

  // A request into a dead network can hang, so a new one does not wait long for the last.
  let slowPolls = 0;
  async function poll() {
    polling = true;
    polledAt = performance.now();
    try {
      const update = await request(location.pathname, { patience: slowPolls % 3 === 2 ? 8000 : 2500 });
      if (update.gone) return reload();
      if (update.wait) return holdPolls();
      heardAt = performance.now();
      slowPolls = 0;
      if (socketWorks) return;
      if (take(update)) digest = update.digest;
      if (root.dataset.link === "lost") connectAt = 0;
      setOffline(false);
    } catch (unreachable) {
      slowPolls += 1;
      if (!socketWorks) setOffline(true);
    } finally {
      polling = false;
    }
  }

  function watch() {
    if (leaving) return;
    const now = performance.now();
    if (socket && now - socketAt > (socketWorks ? QUIET : 8000)) dropSocket();
    if (!socketWorks && now - heardAt > QUIET) setOffline(true);
    if (!socket && now >= connectAt) {
      try {
        connect();
      } catch (forbidden) {
        connectAt = now + 30000;
      }
    }
    if (!socketWorks && !polling && now - polledAt >= POLL && now >= heldUntil) poll();
    for (const [id, move] of pending) {
      if (!move.posting && now - move.sentAt > (socketWorks && !move.late ? PATIENCE : 1000)) {
        move.late = true;
        page.toast(root.dataset.unconfirmed);
        post(id, move);
      }
    }
  }

  async function post(id, move) {
    move.posting = true;
    try {
      const body = new URLSearchParams(move.fields.concat([["command", id]]));
      const answer = await request(move.address || location.pathname, { method: "POST", body, patience: move.address ? 20000 : 5000 });
      if (answer.gone) return reload();
      settle(id, answer);
      polledAt = LONG_AGO;
    } catch (unreachable) {
      // A move is resent until it is answered; for other forms the teacher decides.
      if (move.address) settle(id, { reason: root.dataset.failed });
    } finally {
      move.posting = false;
      move.sentAt = performance.now();
    }
  }

  function settle(id, answer) {
    const move = pending.get(id);
    if (!move || answer.retry) return;
    pending.delete(id);
    move.form.classList.remove("is-pending");
    if (answer.go) {
      leaving = true;
      return location.assign(answer.go);
    }
    if (answer.ask) {
      asked = move;
      page.toast("");
      return ask.open(answer.ask, () => send(move, move.fields.filter((field) => field[0] !== "ask-first")));
    }
    page.toast(answer.ok ? (move.late ? root.dataset.confirmed : "") : answer.reason);
    if (!answer.ok) return;
    const wasReset = page.forgetDraft(move.key, move.form);
    if (closesSheet(move)) {
      if (answer.ack !== undefined && move.closes) sheet = ""; // The socket knows already.
      ui.closeSheet();
    }
    const prompt = move.fields.find((field) => field[0] === "prompt");
    if (prompt) ui.learn(prompt[1].split(":")[0]);
    if (wasReset) document.dispatchEvent(new CustomEvent("live:updated"));
  }

  const closesSheet = (move) => move.sheet === sheet;

  // Safari before 15.4 does not say which button sent a form.
  let pressed = null;
  let last = { at: LONG_AGO };
  root.addEventListener("click", (event) => {
    pressed = event.target.closest("button");
    // New HTML may have put another button under the finger between the two taps.
    const again = event.detail > 1 && performance.now() - last.at < DOUBLE_TAP;
    if (again && pressed && pressed.form && pressed.type === "submit") event.preventDefault();
  }, true);

  root.addEventListener("submit", (event) => {
    const form = event.target;
    if (event.defaultPrevented || form.method !== "post") return;
    event.preventDefault();
    const button = event.submitter || (pressed && pressed.form === form && pressed.type === "submit" ? pressed : null);
    const question = (button && button.dataset.confirm) || form.dataset.confirm;
    if (question && !window.confirm(question)) return;
    const fields = Array.from(new FormData(form)).filter((field) => !["csrfmiddlewaretoken", "page"].includes(field[0]));
    if (button && button.name) fields.push([button.name, button.value]);
    const address = form.hasAttribute("data-move") ? null : form.getAttribute("action");
    const same = JSON.stringify([address, fields]);
    const waiting = Array.from(pending.values()).some((move) => move.same === same);
    if (waiting || (same === last.same && performance.now() - last.at < DOUBLE_TAP)) return;
    last = { same, at: performance.now() };

    const around = !form.closest(".stay-open") && form.closest(".sheet");
    const move = { form, address, same, key: page.formKey(form), sheet: around && around.id };
    send(move, address ? fields : fields.concat([["ask-first", "1"]]));
  });

  function send(about, fields) {
    const id = Array.from(crypto.getRandomValues(new Uint32Array(3)), (part) => part.toString(36)).join("");
    const move = Object.assign({}, about, { fields, closes: closesSheet(about), late: false, posting: false, sentAt: performance.now() });
    pending.set(id, move);
    move.form.classList.add("is-pending");
    if (socketWorks && !move.address) tell({ id, fields, closes: move.closes });
    else post(id, move);
  }

  document.addEventListener("live:updated", () => ask.closeUnless(() => {
    const prompt = asked.fields.find((field) => field[0] === "prompt")[1];
    return !root.querySelector(".cover") && ui.all("[name=prompt]", root).some((input) => input.value === prompt);
  }));

  document.addEventListener("sheet:wanted", (event) => {
    if (socketWorks && event.detail !== sheet) tell({ sheet: event.detail });
    sheet = event.detail;
  });

  page.show(Object.assign({ parts: {} }, start));
  setInterval(watch, 200);
  document.addEventListener("visibilitychange", watch);
  window.addEventListener("online", () => { connectAt = polledAt = LONG_AGO; });
  window.addEventListener("pagehide", () => { leaving = true; });
  watch();
})();
