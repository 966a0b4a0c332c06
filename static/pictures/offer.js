// Sending the link or the picture in the Share dialog, and copying the picture. On plain http a
// browser can do neither, and saving it is what is left.

import { byId } from "../tables/stage.js";
import { fetchInTime } from "../web/page.js";

function offerToSend(button, shared) {
  button.hidden = !navigator.canShare?.(shared);
  // It is rejected when she closes the sheet.
  button.onclick = () => navigator.share(shared).catch(() => {});
}

export async function offer() {
  const link = byId("send-link");
  if (link) offerToSend(link, { url: link.dataset.link, ...(link.dataset.text && { text: link.dataset.text }) });
  const [copy, send, save] = ["copy", "send", "save"].map((what) => byId(`${what}-picture`));
  if (!copy || !isSecureContext) return;
  // Fetched now, since a browser allows these only straight after a press.
  const answer = await fetchInTime(save.href);
  if (!answer?.ok) return;
  const file = new File([await answer.blob()], save.download, { type: "image/png" });

  copy.hidden = !(window.ClipboardItem && navigator.clipboard?.write);
  copy.onclick = () =>
    navigator.clipboard.write([new ClipboardItem({ [file.type]: file })]).then(
      () => copy.classList.add("copied"),
      () => save.click(),
    );
  offerToSend(send, { files: [file] });
}
