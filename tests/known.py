"""The cases whose answers are known."""

import csv
import json
from pathlib import Path

CASES = Path(__file__).parent / "cases"
TYPED = CASES / "typed"
#: Other people's test data, which is kept outside the project.
PUBLIC = Path(__file__).parents[2] / "shared" / "cases" / "public"


def rows(name):
    return list(csv.DictReader((CASES / name).read_text().splitlines(), delimiter="\t"))


DEALS = rows("deals.tsv")
STEPS = [json.loads(line) for line in (CASES / "steps.jsonl").read_text().splitlines()]
GOOD_FILES = sorted(path.name for path in TYPED.glob("[12]*.in"))

#: For each bad file: its game, the output before the fault, and what the message must name.
BAD_FILES = {
    "bad-178-given-246.in": ("178", "", ["Line 1", "deck 1", '"1"', "no suit", "246"]),
    "bad-178-unknown-card.in": (
        "178",
        "  1: 11  4  5  6  3  6  3  3  4  7\n",
        ["Line 7", "deck 2", '"1X"'],
    ),
    "bad-246-eleven.in": ("246", "Win : 141\n", ["Line 6", "deck 2", '"11"']),
    "bad-246-short-deck.in": ("246", "Win : 141\n", ["Line 8", "deck 2", "1 missing"]),
}


def without_deck_number(line):
    """A judge's line as the tables of cases give it."""
    return line.removeprefix("  1:").strip()
