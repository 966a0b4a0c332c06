// Results, the class list and "Tap your number" draw their #live part again when there is news.

import { listen, seldom } from "./listen.js";

const redraw = seldom(() => htmx.trigger(document.body, "news"));

// Only a teacher's events have `news`. Of a student's, every one counts.
listen((event, before) => (event.news ?? event.stamp) !== (before.news ?? before.stamp) && redraw());
