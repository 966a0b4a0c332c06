// A saved file answers htmx itself, from what the server drew when the file was made.

const packed = Uint8Array.from(atob(document.getElementById("contents").textContent), (byte) => byte.charCodeAt(0));
const contents = new Response(new Response(packed).body.pipeThrough(new DecompressionStream("gzip"))).json();

/** `answer` is given the file's contents, a link and any values sent, and gives HTML. */
export function serve(answer) {
  document.addEventListener("htmx:config:request", ({ detail: { ctx } }) => {
    const [link, values] = [ctx.request.action, Object.fromEntries(ctx.request.body)];
    ctx.fetch = async () => new Response(answer(await contents, link, values));
  });
}
