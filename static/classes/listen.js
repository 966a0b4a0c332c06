// How every screen of a class hears of a change. The server's side is webapp/classes/listening.py.

import { fetchInTime, version } from "../web/page.js";

// The server sends an event at once, and then a heartbeat every ten seconds. If they do not come,
// something on the way is holding them back, and the page asks instead.
const FIRST_EVENT_MS = 3000;
const HEARTBEAT_MS = 12_000;
const SILENCE_MS = 25_000;
const ASKING_MS = 1500;
const LOOK_MS = 700;

export const address = document.querySelector("[data-class]").dataset.class;

let onEvent = null;
let source = null;
let watchdog = null;
let asking = null;
let latest = {};
let timesLate = 0;

/** Once the class has finished for today, its server may well be out of reach. */
const sayOffline = (isOffline) => (document.getElementById("offline").hidden = !isOffline || Boolean(latest.is_finished));
const isIdle = () => document.hidden || latest.has_ended;

/** A heartbeat has no fields. */
function receive(event) {
  sayOffline(false);
  if (event.has_ended) {
    latest = event;
    disconnect();
    document.body.classList.add("class-ended");
    document.getElementById("ended").hidden = false;
  } else if (event.version && event.version !== version) {
    location.reload();
  } else if (event.stamp && !(event.revision < latest.revision)) {
    const before = latest;
    onEvent((latest = event), before);
  }
}

// Another browser has taken the class over, and the page that loads says so.
document.addEventListener("htmx:finally:request", ({ detail: { ctx } }) => ctx.response?.status === 403 && !latest.has_ended && location.reload());

function askIn(milliseconds) {
  clearTimeout(asking);
  asking = setTimeout(async () => {
    if (isIdle()) return;
    askIn(ASKING_MS);
    const answer = await fetchInTime(`${address}/now?${new URLSearchParams({ stamp: latest.stamp })}`);
    sayOffline(!answer?.ok);
    const event = answer?.ok && (await answer.json().catch(() => null));
    if (!event) return;
    timesLate++;
    receive(event);
  }, milliseconds);
}

function disconnect() {
  source?.close();
  clearTimeout(watchdog);
}

function reconnectIn(milliseconds) {
  clearTimeout(watchdog);
  watchdog = setTimeout(connect, milliseconds);
}

function heard({ data }) {
  reconnectIn(SILENCE_MS);
  // A buffer lets events through now and then, so a stream that has often been late is not trusted.
  if (timesLate < 2) askIn(HEARTBEAT_MS);
  receive(JSON.parse(data));
}

// A browser allows six streams to a server, so a tab that nobody is looking at gives its up.
function connect() {
  disconnect();
  if (isIdle()) return;
  source = new EventSource(`${address}/events`);
  reconnectIn(SILENCE_MS);
  source.onmessage = heard;
  source.onerror = () => {
    disconnect();
    sayOffline(true);
    // At random, so that a whole room does not come back in the same instant.
    reconnectIn(500 + 1200 * Math.random());
  };
}

function wake() {
  connect();
  askIn(FIRST_EVENT_MS);
}

/** `handler` is given each event, and the one before it. */
export function listen(handler) {
  onEvent = handler;
  document.addEventListener("visibilitychange", wake);
  window.addEventListener("online", wake);
  window.addEventListener("pagehide", disconnect);
  wake();
}

/** Gives a function that has `look` run at once, or soon if it has only just run. */
export function seldom(look) {
  let [isWanted, isResting] = [false, false];
  return async function want() {
    isWanted = true;
    if (isResting) return;
    [isWanted, isResting] = [false, true];
    look();
    await htmx.timeout(LOOK_MS);
    isResting = false;
    if (isWanted) want();
  };
}
