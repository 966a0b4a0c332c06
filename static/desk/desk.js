// The judge desk's form.

const desk = document.getElementById("desk");

// What is in the boxes follows this tab to the other game, the other language and back.
function remember(box) {
  try {
    sessionStorage.setItem(`desk ${box.name}`, box.value);
  } catch {
    sessionStorage.removeItem(`desk ${box.name}`);
  }
}

for (const box of desk.querySelectorAll("textarea")) {
  if (box.value || "isReport" in desk.dataset) remember(box);
  else box.value = sessionStorage.getItem(`desk ${box.name}`) ?? "";
}

const isOneText = ({ files, name }) => files.length === 1 && name !== "folder" && !/\.zip$/i.test(files[0].name);

desk.addEventListener("input", ({ target }) => {
  // An upload counts in place of its box, so typing in the box lets go of the file.
  const upload = desk.elements[`${target.name}_file`];
  if (upload) {
    upload.value = "";
    upload.setCustomValidity("");
  }
  // Text that is too large is refused before it is sent, so that it stays in its box.
  const size = target.files ? (isOneText(target) ? target.files[0].size : 0) : new Blob([target.value]).size;
  target.setCustomValidity(size > Number(desk.dataset.mostBytes) ? desk.dataset.tooLarge : "");
  if (!target.files) remember(target);
});
