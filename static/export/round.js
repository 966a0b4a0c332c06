// A saved round. The file has the verdict on every possible answer, and this keeps the score.

import "../rounds/answering.js";
import { serve } from "./contents.js";

const PUZZLES = 10;

let answers = [];
let retrying = null;
let wasRetried = false;
let firstResult = null;

const missedAfter = (number) => answers.findIndex((answer, at) => at >= number && answer.mistake && !answer.isMended) + 1;
const score = () => answers.filter((answer) => !answer.mistake).length;

function parsed(html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  return template;
}

function withMarks(file, html, number) {
  const page = parsed(html);
  const row = page.content.querySelector(".marks");
  row.setAttribute("aria-label", file.progress[number - 1][score()]);
  answers.forEach(({ mistake, isMended }, at) => {
    row.children[at].classList.add(isMended ? "mended" : mistake ? "wrong" : "right");
    row.children[at].innerHTML = mistake && !isMended ? file.wrong : file.right;
  });
  return page;
}

function result(file) {
  const page = withMarks(file, file.results[score()], PUZZLES);
  const part = (id) => page.content.getElementById(id);
  const seconds = Math.round(answers.reduce((sum, answer) => sum + answer.took, 0) / 1000);
  const time = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
  for (const id of ["time", "share-text"]) part(id).textContent = part(id).textContent.replace("0:00", time);
  part("share-text").append(`\n${answers.map(({ mistake }) => (mistake ? "❌" : "✅")).join("")}`);
  const mistakes = answers.map(({ mistake }) => mistake).filter(Boolean);
  const times = (kind) => mistakes.filter((other) => other === kind).length;
  part("commonest")?.append([...mistakes].sort((a, b) => times(b) - times(a))[0]);
  part("retry")?.classList.toggle("primary", !wasRetried);
  if (!missedAfter(0)) part("retry")?.remove();
  // Doing it again does not take the first score away.
  firstResult ??= { answers, text: part("share-text").textContent };
  if (firstResult.answers !== answers) part("share-text").prepend(`${firstResult.text}\n`);
  return page;
}

function verdict(file, number, { cards, took }) {
  const [html, mistake] = file.verdicts[number - 1][cards];
  if (number > answers.length) answers.push({ mistake, took: Math.min(took, file.longest_ms) });
  else if (retrying && !mistake) answers[number - 1].isMended = true;
  return withMarks(file, html, number);
}

function onward(file, link) {
  if (link === "#again") [answers, retrying, wasRetried] = [[], null, false];
  if (link === "#retry") [retrying, wasRetried] = [0, true];
  if (retrying !== null) retrying = missedAfter(retrying) || null;
  const number = retrying ?? answers.length + 1;
  return number > PUZZLES ? result(file) : withMarks(file, file.puzzles[number - 1], number);
}

serve((file, link, values) => ("cards" in values ? verdict(file, Number(link.slice(1)), values) : onward(file, link)).innerHTML);
