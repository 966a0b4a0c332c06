// Keeps the address bar at the step shown, without the table ever depending on it.
//
// Safari throws after 100 rewrites in 10 seconds, and in older versions in 30. So a few go at once,
// and after those the latest goes at a pace that stays under both.

const AT_ONCE = 15;
const PACE_MS = 400;

let wanted = null;
let timer = null;
let paidUpTo = 0;

function write() {
  if (!wanted) return;
  try {
    history.replaceState(history.state, "", wanted);
    wanted = null;
  } catch {
    // It is tried again.
  }
}

function writeInTurn() {
  const now = performance.now();
  if (paidUpTo - now < AT_ONCE * PACE_MS) {
    paidUpTo = Math.max(paidUpTo, now) + PACE_MS;
    write();
  }
  timer = wanted && setTimeout(writeInTurn, PACE_MS);
}

export function showAddress(link) {
  wanted = link;
  if (!timer) writeInTurn();
}

document.addEventListener("htmx:before:swap", ({ detail: { ctx } }) => {
  if (ctx.hx?.replaceurl) showAddress(ctx.hx.replaceurl);
});
// Coming back, reloading and switching language all start from the address.
for (const leaving of ["submit", "beforeunload", "pagehide"]) addEventListener(leaving, write);
