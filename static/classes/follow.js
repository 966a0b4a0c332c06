// A student's page: the teacher's table as it changes, and this browser's answer.

import "../tables/stepping.js";
import { aroundSwap, ask, byId, stage } from "../tables/stage.js";

// The server sends a heartbeat every ten seconds.
const SILENCE_MS = 25_000;

const { address, ...own } = byId("class").dataset;
let source = null;
let watchdog = null;
let latest = null;

const revisionOf = (html) => Number(html.match(/data-revision="(\d+)"/)[1]);

// It waits its turn, so that it never lands on top of a step that the student has gone back to.
function catchUp() {
  ask(async () => {
    const shown = byId("controls").dataset;
    byId("question-open").hidden = "live" in shown || !latest?.includes('<button id="choice-');
    if (!latest || !("live" in shown) || revisionOf(latest) <= Number(shown.revision)) return;
    await htmx.swap({ text: latest, sourceElement: stage, target: stage, swap: "innerMorph" });
  });
}

function disconnect() {
  source?.close();
  clearTimeout(watchdog);
}

function reconnectIn(milliseconds) {
  clearTimeout(watchdog);
  watchdog = setTimeout(connect, milliseconds);
}

function heard() {
  byId("offline").hidden = true;
  reconnectIn(SILENCE_MS);
}

// A browser allows six streams to a server, so a tab that nobody is looking at gives its up.
function connect() {
  disconnect();
  if (document.hidden || stage.hidden) return;
  source = new EventSource(`${address}/events`);
  reconnectIn(SILENCE_MS);
  source.addEventListener("heartbeat", heard);
  source.addEventListener("table", ({ data }) => {
    heard();
    latest = data;
    catchUp();
  });
  source.addEventListener("ended", () => {
    disconnect();
    stage.hidden = byId("offline").hidden = byId("question-open").hidden = true;
    byId("ended").hidden = false;
  });
  source.onerror = () => {
    disconnect();
    byId("offline").hidden = false;
    // At random, so that a whole room does not come back in the same instant.
    reconnectIn(500 + 2000 * Math.random());
  };
}

function markOwnAnswer() {
  const question = stage.querySelector("[data-question]");
  for (const choice of question?.querySelectorAll("[data-choice]") ?? []) {
    const isOwn = question.dataset.question === own.question && choice.dataset.choice === own.answer;
    choice.classList.toggle("own", isOwn);
    if (choice.matches("button")) choice.setAttribute("aria-pressed", isOwn);
  }
}

stage.addEventListener("click", ({ target }) => {
  const choice = target.closest("button[data-choice]")?.dataset.choice;
  if (!choice) return;
  const { question } = target.closest("[data-question]").dataset;
  const accepted = () => {
    Object.assign(own, { question, answer: choice });
    markOwnAnswer();
  };
  ask(() => ({ method: "post", url: `${address}/answer`, values: { question, choice }, accepted }));
});

aroundSwap(() => () => {
  markOwnAnswer();
  catchUp();
});
document.addEventListener("visibilitychange", connect);
window.addEventListener("online", connect);
markOwnAnswer();
connect();
