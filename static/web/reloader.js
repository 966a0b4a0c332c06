// A page whose files did not all come is loaded again once the server answers, unless it has been typed in.
{
  let isWanted = true;
  addEventListener("input", () => (isWanted = false));
  addEventListener("error", async ({ target }) => {
    const reloads = history.state?.reloads ?? 0;
    if (window.reloading || reloads > 9 || !/(src|href)="\/static\//.test(target.outerHTML)) return;
    window.reloading = true;
    for (let tries = reloads, answer; !answer?.headers.has("X-Version"); tries++) {
      await new Promise((go) => setTimeout(go, Math.min(1.5 ** tries, 15) * (500 + 1000 * Math.random())));
      answer = await fetch("/healthz").catch(() => null);
    }
    history.replaceState({ reloads: reloads + 1 }, "");
    if (isWanted) location.reload();
  }, true);
}
