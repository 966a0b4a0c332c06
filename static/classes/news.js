// Results, the class list and "Tap your number" draw their #live part again when there is news.

import { listen, seldom } from "../web/listen.js";

const redraw = seldom(() => htmx.trigger(document.body, "news"));

// A tap that is waiting for the network is sent with the form that it was made on.
document.addEventListener("htmx:before:swap", (event) => document.querySelector("#live[data-waiting]") && event.preventDefault());

// Only a teacher's events have `news`. Of a student's, every one counts.
listen((event, before) => (event.news ?? event.stamp) !== (before.news ?? before.stamp) && redraw());
