// Every request to the server goes through here, and is sent until the server itself answers it.
//
// A tunnel or a proxy may answer in its place, with any status. That counts as a cut network.

const DEADLINE_MS = 10_000;
/** A slow job may wait for its turn and then run, for this many deadlines in all. */
const SLOW_DEADLINES = 20;
const [FIRST_PAUSE_MS, LONGEST_PAUSE_MS] = [1000, 15_000];

/** Names the release, so the server can tell a page from before an upgrade. */
export const version = document.querySelector("meta[name=version]")?.content;
const ticket = document.querySelector("#post [name=ticket]")?.value;

/** For each request that has failed so far, a function that has it tried again at once. */
const failing = new Set();

const sayOffline = () => (document.getElementById("offline").hidden = !failing.size);
const hurry = () => failing.forEach((tryNow) => tryNow());
addEventListener("online", hurry);

/** Waits differ a little, so that a whole room does not come back in the same instant. */
export const roughly = (milliseconds) => milliseconds * (0.75 + Math.random() / 2);

/** Try once. Gives the server's whole answer, or null. A `slow` request may take longer, while the server is there. */
export async function answerTo(url, { slow, signal, headers, ...options } = {}) {
  const attempt = new AbortController();
  let deadlines = slow ? SLOW_DEADLINES : 1;
  const watch = setInterval(async () => (--deadlines && (await answerTo("/healthz"))) || attempt.abort(), DEADLINE_MS);
  signal?.addEventListener("abort", () => attempt.abort());
  headers = { ...headers, "HX-Request": "true", "X-Version": version, ...(ticket && { "X-Ticket": ticket }) };
  try {
    const answer = await fetch(url, { ...options, headers, signal: attempt.signal });
    await answer.clone().arrayBuffer();
    return answer.headers.has("X-Version") ? answer : null;
  } catch {
    return null;
  } finally {
    clearInterval(watch);
  }
}

/** Call `attempt` ever more slowly, until it gives something. Meanwhile the page says that the server is lost. */
export async function untilItWorks(attempt) {
  let result = await attempt();
  if (result) return result;
  let wake;
  const tryNow = () => wake();
  failing.add(tryNow);
  sayOffline();
  for (let pause = FIRST_PAUSE_MS; !result; pause = Math.min(pause * 1.5, LONGEST_PAUSE_MS)) {
    await new Promise((go) => setTimeout((wake = go), roughly(pause)));
    result = await attempt();
  }
  failing.delete(tryNow);
  sayOffline();
  hurry();
  return result;
}

export const untilInTouch = () => untilItWorks(() => answerTo("/healthz"));

/** Send one of htmx's requests. One that is sent only `once` would do harm if it arrived late. */
async function fetchFor(source, url, request) {
  const answer = await untilItWorks(async () => {
    if (request.signal.aborted || !source.isConnected) return "dropped";
    const found = await answerTo(url, request);
    if (found || request.signal.aborted) return found ?? "dropped";
    source.dispatchEvent(new Event("unanswered", { bubbles: true }));
    if (!request.once) return null;
    untilInTouch();
    return "dropped";
  });
  if (answer === "dropped") throw new DOMException("The request was dropped.", "AbortError");
  return answer;
}

document.addEventListener("htmx:config:request", ({ detail: { ctx } }) => {
  // A saved file has its own way to answer.
  ctx.fetch ??= (url, request) => fetchFor(ctx.sourceElement, url, request);
  // A ticket can become a cookie, so it stays out of addresses, which a proxy may log.
  if (ctx.request.method === "GET") ctx.request.body.delete("ticket");
});
