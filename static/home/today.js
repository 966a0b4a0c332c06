// The server drew the page for its own date. This puts it right for the visitor's.

import { today } from "../web/calendar.js";

function catchUp() {
  for (const link of document.querySelectorAll("a.daily")) {
    const query = new URLSearchParams(link.search);
    query.set("today", today());
    link.search = query;
  }
  const drawnFor = document.getElementById("welcome").dataset;
  if (Number(drawnFor.today) === today()) return;
  drawnFor.today = today();
  const query = new URLSearchParams(location.search);
  query.set("today", today());
  htmx.ajax("GET", `/?${query}`, { target: "main", select: "main", swap: "outerMorph" });
}

// The page may have been open since yesterday.
for (const event of ["visibilitychange", "click"]) document.addEventListener(event, catchUp);
catchUp();
