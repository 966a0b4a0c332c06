// What if: she picks a card, a pile or one of the deck's next cards, and then a rank.

import { aroundSwap, ask, byId, onKeys, stage } from "./stage.js";

const panel = Object.assign(document.createElement("section"), { id: "what-if" });
const earlier = []; // the link, and the cards placed, before each change
let madeBefore = 0; // how many of those changes were made before the keys were last opened
let address = null;
let spot = "deck.1";
let placed = "";
let isOurs = false;

const linkShown = () => byId("keys").dataset.link;
const piles = () => [...stage.querySelectorAll(":is(.board, .queues) > .pile")];

function pick(name) {
  spot = name;
  for (const one of document.querySelectorAll(".picked")) one.classList.remove("picked");
  const chosen = document.querySelector(`[data-at="${name}"], button[data-spot="${name}"]`) ?? piles()[parseInt(name) - 1];
  chosen?.classList.add("picked");
  byId("add-card").disabled = byId("put-clear").disabled = name.startsWith("deck");
  byId("undo-change").disabled = !earlier.length;
}

/** `describe` gives the values to send, when its turn comes. */
function change(describe, then) {
  ask(() => {
    const goesOn = earlier.length > madeBefore;
    const values = describe();
    isOurs = true;
    const accepted = () => {
      then?.(values);
      const made = byId("keys").dataset;
      placed = made.placed;
      pick(made.spot);
      piles()[made.swappedFrom - 1]?.classList.add("swapped");
    };
    return values && { url: address, values: { at: spot, placed, ...(goesOn && { goes_on: 1 }), ...values }, accepted };
  }).then(() => (isOurs = false));
}

function close() {
  document.body.classList.remove("editing");
  panel.remove();
  for (const one of stage.querySelectorAll(".picked")) one.classList.remove("picked");
}

export function open(link) {
  address = link;
  madeBefore = earlier.length;
  stage.after(panel);
  document.body.classList.add("editing");
  // In a class the server knows the table, and a scene's link stays off the projector.
  const here = () => (byId("table")?.dataset.taps === "teach" ? "" : byId("here")?.value);
  change(
    () => ({ link: here() ?? "" }),
    () => {
      if (!byId("real")) earlier.length = madeBefore = 0;
      byId("put-A").focus({ preventScroll: true });
    },
  );
}

const put = (what) => change(() => byId("keys") && { link: linkShown(), put: what }, ({ link }) => earlier.push({ link, placed }));

panel.addEventListener("click", ({ target }) => {
  const button = target.closest("button");
  if (button?.dataset.put) put(button.dataset.put);
  else if (button?.dataset.spot) ask(() => pick(button.dataset.spot));
  else if (button?.id === "add-card") ask(() => pick(spot.split(".")[0]));
  else if (button?.id === "undo-change") change(() => earlier.length && earlier.pop());
  else if (button?.id === "done") ask(close);
});

stage.addEventListener("click", ({ target }) => {
  const pile = target.closest(":is(.board, .queues) > .pile");
  if (!panel.isConnected || !pile) return;
  const name = target.closest("[data-at]")?.dataset.at ?? String(piles().indexOf(pile) + 1);
  ask(() => pick(name));
});

const keys = { Escape: () => ask(close), Delete: () => put("remove"), 0: () => put("T") };
for (const rank of "A23456789TJQK") keys[rank] = keys[rank.toLowerCase()] = () => put(rank);
onKeys(keys, () => panel.isConnected);

// Any other step, such as a clicker's, carries on from the table as she has left it.
aroundSwap(() => () => isOurs || close());
