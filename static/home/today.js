// The server drew the page for its own date. This puts it right for the visitor's.

import { today } from "../web/calendar.js";

function catchUp() {
  for (const link of document.querySelectorAll("a.daily")) {
    const query = new URLSearchParams(link.search);
    query.set("today", today());
    link.search = query;
  }
  const record = document.getElementById("record");
  if (record.hidden || Number(record.dataset.today) === today()) return;
  htmx.ajax("GET", `${record.dataset.link}?today=${today()}`, { target: record, swap: "outerHTML" });
}

// The page may have been open since yesterday.
for (const event of ["visibilitychange", "click"]) document.addEventListener(event, catchUp);
catchUp();
