// Lists the words that break across lines, and the text that touches the screen's edge.
() => {
  const faults = [];
  const texts = document.createTreeWalker(document.querySelector("dialog[open]") ?? document.body, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    const [text, holder] = [texts.currentNode, texts.currentNode.parentElement];
    const isClipped = (part) => part && (getComputedStyle(part).clipPath !== "none" || isClipped(part.parentElement));
    if (!holder.checkVisibility() || isClipped(holder) || holder.closest("textarea, code, samp, .scrolls, .fold")) continue;
    for (const word of text.data.matchAll(/10-20-30|[A-Za-z]{2,14}|[\u4e00-\u9fff]/g)) {
      const range = new Range();
      range.setStart(text, word.index);
      range.setEnd(text, word.index + word[0].length);
      const boxes = [...range.getClientRects()].filter((box) => box.width);
      if (new Set(boxes.map((box) => Math.round(box.top))).size > 1) faults.push(`${word[0]} breaks in "${text.data.trim()}"`);
      if (boxes.some((box) => box.left < 2 || (box.right > innerWidth - 2 && box.left < innerWidth))) faults.push(`${word[0]} touches the edge`);
    }
  }
  return faults;
};
