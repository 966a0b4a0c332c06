"""Functions that the migration to schema 6 calls from SQL, to read what earlier schemas stored."""

import json
import sqlite3
from itertools import islice

from simulation.deals import numbered_deal
from simulation.games import GAMES_BY_NAME
from simulation.messages import InputError
from simulation.positions import cards_in
from simulation.rules import Outcome
from simulation.timeline import play


def register(connection: sqlite3.Connection) -> None:
    for function in (stops_as_json, hints_as_json, score_part, cards_dealt_in_win):
        connection.create_function(function.__name__, -1, function)


def stops_as_json(stops: str) -> str:
    return json.dumps([int(stop) for stop in stops.split()])


def hints_as_json(names: str, count: int) -> str:
    """Before schema 4 a hint was only counted, so it gets an empty name."""
    named = names.split()
    return json.dumps(named + [""] * (count - len(named)))


def score_part(score: str, index: int) -> int | None:
    """Give one number of a score such as "39-0-1-0-60"."""
    return int(score.split("-")[index]) if score else None


def cards_dealt_in_win(link: str, rule_set: str, line: str, stops: str, step: int) -> int | None:
    """Replay a game. Give None unless it stands won, and the player took every match herself."""
    try:
        first_stop = int(stops.partition(" ")[0])
        slug, kind, name = link.strip("/").split("/")
        deck = numbered_deal(int(name)) if kind == "deal" else cards_in(name)
        moments = list(islice(play(GAMES_BY_NAME[slug].rule_sets[rule_set], deck, line), step + 1))
    except (InputError, KeyError, ValueError):
        return None  # a row may outlive its game or its rules
    last = moments[-1]
    is_won = last.ending and last.ending.outcome is Outcome.WIN
    is_whole = not any(moment.options for moment in moments[:first_stop])
    return last.position.dealt if is_won and is_whole else None
