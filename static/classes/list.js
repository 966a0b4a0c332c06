// The box for one more student stays as it is, so that the next name can be typed while one is sent.

const form = document.getElementById("add");
const box = form.elements.name;

form.addEventListener("submit", () => box.focus());
form.addEventListener("htmx:finally:request", ({ detail: { ctx } }) => {
  const sent = ctx.request.body.get("name");
  if (ctx.response?.status === 200 && box.value.startsWith(sent)) box.value = box.value.slice(sent.length);
});
