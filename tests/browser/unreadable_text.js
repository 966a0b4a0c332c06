() => {
  const MAY_SCROLL = "dialog, .menu nav, .final, #rivals, #rivals b, #code, #scoreboard, .compared, .scrolls, textarea";
  const MAY_COVER = "#face-up, .toasts, .celebration, .outline [aria-current]";
  const top = document.querySelector("dialog[open], .menu[open] nav, #comparison[open]") ?? document.body;
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(`* { pointer-events: auto !important } ${MAY_COVER} { pointer-events: none !important }`);
  document.adoptedStyleSheets = [sheet];

  const isOutside = (a, b) => a.left < b.left - 2 || a.right > b.right + 2 || a.top < b.top - 3 || a.bottom > b.bottom + 3;

  function faultOf(part, box) {
    for (let holder = part; holder; holder = holder.parentElement) {
      const [style, outer] = [getComputedStyle(holder), holder.getBoundingClientRect()];
      if (style.clipPath !== "none") return;
      const cuts = style.overflow !== "visible" || holder.matches(".button, .at-table");
      if (cuts && isOutside(box, outer)) return !holder.matches(MAY_SCROLL) && "cut";
      if (holder.matches(MAY_SCROLL)) break;
    }
    const hit = document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2);
    const isCovered = hit && !hit.contains(part) && !part.contains(hit) && !part.closest(MAY_COVER);
    return isCovered && `under ${hit.cloneNode().outerHTML.slice(0, 40)}`;
  }

  const [faults, texts] = [[], document.createTreeWalker(top, NodeFilter.SHOW_TEXT)];
  while (texts.nextNode()) {
    const [text, range] = [texts.currentNode, new Range()];
    if (!text.data.trim() || !text.parentElement.checkVisibility({ visibilityProperty: true })) continue;
    // A fold has no height where the cards in it fit.
    if (text.parentElement.matches(".fold") && (!text.parentElement.offsetHeight || text.parentElement.closest(".picture"))) continue;
    range.selectNode(text);
    const fault = [...range.getClientRects()].map((box) => faultOf(text.parentElement, box)).find(Boolean);
    if (fault) faults.push(`${text.data.trim().slice(0, 30)}: ${fault}`);
  }
  document.adoptedStyleSheets = [];
  return faults;
}
