// Sending the link or the picture in the Share dialog, and copying the picture. On plain http a
// browser can do neither, and saving it is what is left.

import { byId } from "../tables/stage.js";
import { answerTo } from "../web/network.js";
import { copyText, share } from "../web/page.js";

function offerToSend(button, shared, copyInstead) {
  button.hidden = !navigator.canShare?.(shared);
  button.onclick = () => share(shared, copyInstead);
}

function offerLink(button) {
  const { link: url, text = "" } = button.dataset;
  // If it cannot be copied either, its box is selected for her to copy by hand.
  const copy = () => copyText(`${text}\n${url}`.trim(), button) || button.closest("dialog").querySelector("input, textarea").select();
  offerToSend(button, { url, ...(text && { text }) }, copy);
}

export async function offer() {
  if (byId("send-link")) offerLink(byId("send-link"));
  const [copy, send, save] = ["copy", "send", "save"].map((what) => byId(`${what}-picture`));
  if (!copy || !isSecureContext) return;
  // Fetched now, since a browser allows these only straight after a press.
  const answer = await answerTo(save.href);
  if (!answer?.ok) return;
  const file = new File([await answer.blob()], save.download, { type: "image/png" });

  copy.hidden = !(window.ClipboardItem && navigator.clipboard?.write);
  copy.onclick = () =>
    navigator.clipboard.write([new ClipboardItem({ [file.type]: file })]).then(
      () => copy.classList.add("copied"),
      () => save.click(),
    );
  offerToSend(send, { files: [file] }, () => (copy.hidden ? save : copy).click());
}
