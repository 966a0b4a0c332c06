"""Both problems solved as a student would, with a switch for each mistake, or two with a +.

They share no code with the product, so that they can check its diagnoses.
"""

PATTERN_ORDERS = {
    "Patterns backwards": "CBA",
    "Patterns swapped": "BAC",
    "Last three first": "CAB",
    "Last three second": "ACB",
    "First pattern last": "BCA",
}
MISTAKES = {
    "246": [
        *PATTERN_ORDERS,
        "Reversed triple",
        "No chains",
        "Early loss",
        "Hand alone",
        "Piles alone",
        "No boundaries",
        "Hand and piles run together",
        "Piles and hand run together",
        "Once a round",
        "Positions kept between decks",
        "Positions kept between decks, but for the first",
        "Gives up, with a draw",
        "Gives up, with nothing",
    ],
    "178": [
        "Divisible cover",
        "Rank order",
        "Completed first",
        "Pairs first",
        "Triples first",
        "No partial cover",
        "Early overflow",
        "Overflow count",
    ],
}


def state_of(piles, hand, mistake):
    flat = [card for pile in piles for card in pile]
    state = {
        "Hand alone": hand,
        "Piles alone": piles,
        "No boundaries": [hand, flat],
        "Hand and piles run together": hand + flat,
        "Piles and hand run together": flat + hand,
    }
    return repr(next((state[one] for one in state if one in mistake.split("+")), [hand, piles]))


def pick_up(pile, hand, mistake):
    n = len(pile)
    spots = {"A": [0, 1, n - 1], "B": [0, n - 2, n - 1], "C": [n - 3, n - 2, n - 1]}
    for pattern in PATTERN_ORDERS.get(mistake.partition("+")[0], "ABC") if n >= 3 else "":
        if sum(pile[i] for i in spots[pattern]) % 10 == 0:
            newest_first = [pile.pop(i) for i in reversed(spots[pattern])]
            hand += newest_first if "Reversed triple" in mistake else newest_first[::-1]
            return True
    return False


def play_246(cards, mistake, seen):
    piles, hand, dealt, turn = [[card] for card in cards[:7]], cards[7:], 7, 0
    while any(piles) and hand:
        while not piles[turn % 7]:
            turn += 1
        state = state_of(piles, hand, mistake)
        if state in seen and not (mistake == "Once a round" and any(piles[: turn % 7])):
            return f"Draw: {dealt}\n"
        if dealt > 7 or not mistake.endswith("but for the first"):
            seen.add(state)
        if dealt == 1100 and mistake.startswith("Gives up"):
            return "Draw: 1100\n" if mistake.endswith("draw") else ""
        pile = piles[turn % 7]
        pile.append(hand.pop(0))
        dealt, turn = dealt + 1, turn + 1
        if not hand and "Early loss" in mistake:
            break
        while pick_up(pile, hand, mistake) and "No chains" not in mistake:
            pass
    return f"Loss: {dealt}\n" if any(piles) else f"Win : {dealt}\n"


def next_group(tops, mistake):
    n = len(tops)
    twos = [[a, b] for a in range(n) for b in range(a + 1, n)]
    pairs = [[a, b] for a, b in twos if tops[a] + tops[b] == 11]
    threes = [[a, b, c] for a, b in twos if min(tops[a], tops[b]) > 10 for c in range(b + 1, n)]
    triples = [three for three in threes if sorted(tops[i] for i in three) == [11, 12, 13]]
    groups = {"Pairs first": pairs or triples, "Triples first": triples or pairs}
    order = (lambda group: group[::-1]) if mistake == "Completed first" else None
    group = min(groups.get(mistake, pairs + triples), key=order, default=[])
    if mistake == "Rank order" and len(group) == 3:
        group.sort(key=tops.__getitem__)
    return group[:1] if mistake == "Divisible cover" else group


def play_178(cards, mistake):
    tops, sizes = [], []
    while cards:
        group = next_group(tops, mistake)
        if not group or (mistake == "No partial cover" and len(group) > len(cards)):
            if len(tops) == (15 if mistake == "Early overflow" else 16):
                card = sum(sizes) + (mistake != "Overflow count")
                return f" Overflowed on card no{card:3}"
            group, tops, sizes = [len(tops)], [*tops, 0], [*sizes, 0]
        for pile in group[: len(cards)]:
            tops[pile] = cards.pop(0)
            sizes[pile] += 1
    return "".join(f"{size:3}" for size in sizes)


def solve(problem, text, mistake=""):
    words = text.split()[:-1]
    decks = [words[start : start + 52] for start in range(0, len(words), 52)]
    if problem == "246":
        kept = set()
        forgets = not mistake.startswith("Positions kept")
        return "".join(play_246([*map(int, d)], mistake, set() if forgets else kept) for d in decks)
    ranks = [[" A23456789TJQK".index(card[0]) for card in deck] for deck in decks]
    return "".join(f"{n:3}:{play_178(deck, mistake)}\n" for n, deck in enumerate(ranks, 1))
