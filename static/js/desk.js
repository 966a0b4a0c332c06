// Text that is too large is refused before it is sent, so that it stays in its box.

const desk = document.getElementById("desk");

desk.addEventListener("input", ({ target }) => {
  const size = target.files ? (target.files[0]?.size ?? 0) : new Blob([target.value]).size;
  target.setCustomValidity(size > Number(desk.dataset.mostBytes) ? desk.dataset.tooLarge : "");
});
