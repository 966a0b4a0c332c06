// Typing saves by itself. Until it has, the page keeps trying, and shows no link that is out of date.

import { copy, fetchInTime } from "../web/page.js";

const PAUSE_MS = 300;
const RETRY_MS = 2000;
const MOST_REMEMBERED = 5;

const form = document.getElementById("lesson-form");
const warning = document.getElementById("unsaved");
const rows = [...form.querySelectorAll("textarea")].map((box) => box.name.replace("caption-", ""));
let changes = 0;
let savedChanges = 0;
let saving = null;
let timer = null;
let isLeaving = false;

const isSaved = () => changes === savedChanges;
const oneLine = (text) => text.replace(/\s+/g, " ");

async function send() {
  const [sent, upTo] = [new FormData(form), changes];
  const request = { method: "post", body: new URLSearchParams(sent), headers: { "HX-Request": "true" } };
  const answer = await fetchInTime(form.getAttribute("action"), request);
  const page = new DOMParser().parseFromString((await answer?.text().catch(() => "")) ?? "", "text/html");
  const summary = page.getElementById("summary");
  for (const row of rows) {
    const [was, caption] = [form.elements[`was-${row}`], oneLine(sent.get(`caption-${row}`))];
    // With no answer it may have been saved all the same, and is then no clash with another tab.
    if (!summary) was.value = [...new Set([...was.value.split("\n"), caption])].filter((_, at, all) => !at || at > all.length - MOST_REMEMBERED).join("\n");
    else if (answer.ok) [was.value, form.elements[`asked-${row}`].value] = [caption, Number(sent.has(`asks-${row}`))];
  }
  warning.hidden = Boolean(summary);
  warning.querySelector("span").textContent = page.querySelector(".toast")?.textContent ?? "";
  if (!summary) return new Promise((again) => setTimeout(() => again(true), RETRY_MS));
  if (answer.ok) savedChanges = upTo;
  if (upTo !== changes) return true;
  await Promise.all([...page.querySelectorAll("[data-fresh]")].map(refresh));
}

/** In place, so that a button which is being pressed stays the same button. */
function refresh(part) {
  const target = document.getElementById(part.id);
  return target && htmx.swap({ text: part.innerHTML, sourceElement: form, target, swap: "innerMorph" });
}

function save() {
  clearTimeout(timer);
  return (saving ??= (async () => {
    while (await send());
    saving = null;
  })());
}

form.addEventListener("input", () => {
  changes++;
  const link = document.getElementById("lesson-link");
  if (link) link.disabled = true;
  clearTimeout(timer);
  timer = setTimeout(save, PAUSE_MS);
});

// A press waits for what was typed, which a failed page load would lose.
form.addEventListener(
  "click",
  async (event) => {
    const button = event.target.closest("button");
    if (!button || event.defaultPrevented) return;
    isLeaving = button.name === "overrule";
    if (isSaved() || isLeaving) return;
    event.preventDefault();
    event.stopPropagation();
    await save();
    if (isSaved() && button.isConnected) button.matches("[data-copy]") ? copy(button) : button.click();
  },
  { capture: true },
);
addEventListener("beforeunload", (event) => isSaved() || isLeaving || event.preventDefault());
