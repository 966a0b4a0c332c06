// Copying and sending the picture in the Share dialog. On plain http a browser can do neither, and
// saving it is what is left.

import { byId } from "../tables/stage.js";

export async function offer() {
  const [copy, send, save] = ["copy", "send", "save"].map((what) => byId(`${what}-picture`));
  if (!copy || !isSecureContext) return;
  // Fetched now, since a browser allows these only straight after a press.
  const answer = await fetch(save.href).catch(() => null);
  if (!answer?.ok) return;
  const file = new File([await answer.blob()], save.download, { type: "image/png" });

  copy.hidden = !(window.ClipboardItem && navigator.clipboard?.write);
  copy.onclick = () =>
    navigator.clipboard.write([new ClipboardItem({ [file.type]: file })]).then(
      () => copy.classList.add("copied"),
      () => save.click(),
    );

  const url = send.dataset.link;
  const shared = [{ files: [file], ...(url && { url }) }, url && { url }].find(
    (data) => data && navigator.canShare?.(data),
  );
  send.hidden = !shared;
  // It is rejected when she closes the sheet.
  send.onclick = () => navigator.share(shared).catch(() => {});
}
