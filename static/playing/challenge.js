// One tap hands the challenge to the device's share sheet or, where it has none or refuses, copies it.

import { byId, stage } from "../tables/stage.js";
import { copyText, share } from "../web/page.js";

stage.addEventListener("click", ({ target }) => {
  const button = target.closest("#challenge");
  byId("local-link").hidden = true;
  if (!button) return;
  const { link: url, text, local } = button.dataset;
  const challenge = { url, ...(text && { text }) };
  const copy = () => {
    if (copyText(`${text}\n${url}`.trim(), button)) byId("local-link").hidden = local === undefined;
    else document.querySelector("[data-dialog=share]").click();
  };
  if (local === undefined && navigator.canShare?.(challenge)) share(challenge, copy);
  else copy();
});
