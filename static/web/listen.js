// How every screen of a class or a group hears of a change. The server's side is webapp/web/rooms.py.
//
// A page keeps a stream of events open. Whenever it has none that works, it keeps asking instead.
// Some tunnels hold streams back and allow only a few at once, so a silent stream is soon closed.

import { answerTo, roughly, untilItWorks, version } from "./network.js";

const ASKING_MS = 1500;
/** The server sends an event at once, and then a heartbeat every ten seconds. */
const SILENCE_MS = 14_000;
/** The time until another stream is tried, which doubles with each one that fails. */
const FIRST_REST_MS = 30_000;
const LOOK_MS = 450;

export const address = document.querySelector("[data-room]").dataset.room;
/** Tells this page from the others, in a browser that blocks cookies. */
const page = Math.random().toString(36).slice(2);

let [onEvent, onEnd] = [null, null];
let latest = {};
let stream = null;
let isStreamHeard = false;
let watchdog = null;
let rest = FIRST_REST_MS;
let restsUntil = 0;
let isAsking = false;
let wasRefused = false;

const isIdle = () => document.hidden || latest.has_ended;

/** A heartbeat has no fields. */
function receive(event) {
  if (event.has_ended) {
    latest = event;
    closeStream();
    onEnd();
  } else if (event.version && event.version !== version) {
    location.reload();
  } else if (event.stamp && !(event.revision < latest.revision)) {
    document.body.classList.toggle("class-finished", Boolean(event.is_finished));
    const before = latest;
    onEvent((latest = event), before);
  }
}

// This browser has been shut out, and the page that loads says so.
document.addEventListener("htmx:finally:request", ({ detail: { ctx } }) => {
  if (ctx.response?.status === 403 && ctx.request.method === "GET" && !latest.has_ended) location.reload();
});

function closeStream() {
  stream?.close();
  clearTimeout(watchdog);
  [stream, isStreamHeard] = [null, false];
}

function giveUpStream() {
  closeStream();
  restsUntil = performance.now() + roughly(rest);
  rest *= 2;
}

function openStream() {
  if (stream || isIdle() || performance.now() < restsUntil) return;
  stream = new EventSource(`${address}/events?page=${page}`);
  stream.onmessage = ({ data }) => {
    if (isStreamHeard) rest = FIRST_REST_MS;
    isStreamHeard = true;
    clearTimeout(watchdog);
    watchdog = setTimeout(giveUpStream, SILENCE_MS);
    receive(JSON.parse(data));
  };
  // One that has worked is opened again as soon as the server answers. Any other counts as silent.
  stream.onerror = () => (isStreamHeard ? closeStream() : stream.close());
}

async function askForLatest() {
  if (isAsking || isStreamHeard || isIdle()) return;
  isAsking = true;
  const earlier = stream;
  const link = `${address}/now?${new URLSearchParams({ page, stamp: latest.stamp })}`;
  // While nothing gets through, a silent stream is no sign of a proxy.
  const answer = await untilItWorks(async () => isIdle() || ((await answerTo(link)) ?? closeStream()));
  isAsking = false;
  if (isIdle()) return;
  // This answer has overtaken the stream's first event, so the stream is being held back.
  if (stream && stream === earlier && !isStreamHeard) giveUpStream();
  if (answer.status === 200) receive(await answer.json());
  if (answer.ok) openStream();
  if (!answer.ok || wasRefused) document.getElementById("notice").innerHTML = answer.ok ? "" : await answer.text();
  wasRefused = !answer.ok;
}

function sayItHasEnded() {
  document.body.classList.add("room-ended");
  document.getElementById("ended").hidden = false;
}

/** `handler` is given each event, and the one before it. */
export function listen(handler, whenEnded = sayItHasEnded) {
  [onEvent, onEnd] = [handler, whenEnded];
  // A browser allows six streams to a server, so a tab that nobody is looking at gives its up.
  document.addEventListener("visibilitychange", () => (document.hidden ? closeStream() : askForLatest()));
  addEventListener("pagehide", closeStream);
  addEventListener("offline", closeStream);
  openStream();
  setInterval(askForLatest, roughly(ASKING_MS));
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
