// A student's page: the teacher's table as it changes, and this browser's answer.

import "../rounds/answering.js";
import "../tables/stepping.js";
import { aroundSwap, ask, byId, stage } from "../tables/stage.js";
import { fetchInTime, isInTouch, version } from "../web/page.js";

// The server sends an event at once, and then a heartbeat every ten seconds. If they do not come,
// something on the way is holding them back, and the page asks instead.
const FIRST_EVENT_MS = 3000;
const HEARTBEAT_MS = 12_000;
const SILENCE_MS = 25_000;
const ASKING_MS = 2000;

const { address, answers } = byId("class").dataset;
const ownAnswers = JSON.parse(answers);
let source = null;
let watchdog = null;
let asking = null;
let latest = null;
let timesLate = 0;

// It waits its turn, so that it never lands on top of a step that the student has gone back to.
function catchUp() {
  ask(async () => {
    const shown = byId("controls").dataset;
    if (!latest) return;
    const isLookingBack = !("live" in shown);
    const staysBack = isLookingBack && latest.showing === shown.showing;
    byId("question-open").hidden = !(staysBack && latest.is_open);
    if (staysBack || latest.revision <= Number(shown.revision)) return;
    byId("moved-on").hidden = !isLookingBack;
    if (!latest.html) return { url: address };
    await htmx.swap({ text: latest.html, sourceElement: stage, target: stage, swap: "innerMorph" });
  });
}

/** An event's fields are those of `frame_of`, in webapp/classes/screens.py. A heartbeat has none. */
function receive(event) {
  byId("offline").hidden = true;
  if (event.has_ended) {
    disconnect();
    clearTimeout(asking);
    stage.hidden = byId("question-open").hidden = true;
    byId("ended").hidden = false;
  } else if (event.version && event.version !== version) {
    location.reload();
  } else if (event.revision >= (latest?.revision ?? 0)) {
    latest = event;
    catchUp();
  }
}

function askIn(milliseconds) {
  clearTimeout(asking);
  asking = setTimeout(async () => {
    if (document.hidden || stage.hidden) return;
    askIn(ASKING_MS);
    const known = (latest ?? byId("controls").dataset).revision;
    const answer = await fetchInTime(`${address}/now?revision=${known}`);
    byId("offline").hidden = Boolean(answer?.ok);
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
  if (document.hidden || stage.hidden) return;
  source = new EventSource(`${address}/events`);
  reconnectIn(SILENCE_MS);
  source.onmessage = heard;
  source.onerror = () => {
    disconnect();
    byId("offline").hidden = false;
    // At random, so that a whole room does not come back in the same instant.
    reconnectIn(500 + 2000 * Math.random());
  };
}

function wake() {
  connect();
  askIn(FIRST_EVENT_MS);
}

function markOwnAnswer() {
  const question = stage.querySelector(".question[data-question]");
  for (const choice of question?.querySelectorAll("[data-choice]") ?? []) {
    const isOwn = choice.dataset.choice === ownAnswers[question.dataset.question];
    choice.classList.toggle("own", isOwn);
    if (choice.matches("button")) choice.setAttribute("aria-pressed", isOwn);
  }
}

stage.addEventListener("click", ({ target }) => {
  const choice = target.closest("button[data-choice]")?.dataset.choice;
  if (!choice) return;
  const { question } = target.closest("[data-question]").dataset;
  const accepted = () => {
    ownAnswers[question] = choice;
    markOwnAnswer();
  };
  ask(() => ({ method: "post", url: `${address}/answer`, values: { question, choice }, accepted }));
});

function settle() {
  markOwnAnswer();
  // A result has a larger one of its own.
  if (byId("hand-on")) byId("hand-on").hidden = Boolean(stage.querySelector("[data-hands-on]"));
}

aroundSwap(() => () => {
  settle();
  catchUp();
});
document.addEventListener("visibilitychange", wake);
window.addEventListener("online", wake);
settle();

// htmx loads the page again if this script never runs, and this does so if htmx never came.
byId("revive").remove();
if (window.htmx) wake();
else setInterval(async () => (await isInTouch()) && location.reload(), FIRST_EVENT_MS);
