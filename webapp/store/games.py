"""Game sessions, watched or played. Only moves are kept: positions come from replaying them."""

import json
import time
from collections.abc import Iterator, Sequence
from itertools import zip_longest
from typing import Any, NamedTuple

from simulation import limits
from webapp.store.current import db
from webapp.store.database import days_ago

#: The numbers of a score. Each has a column for the best win, and one for the score to beat.
_SCORE_PARTS = ("cards", "chances", "slips", "hints", "seconds")
StoredScore = tuple[int, int, int, int, int]


class StoredGame(NamedTuple):
    """A row of `games`. The schema says what each column means."""

    id: str
    owner: str
    deal: str
    rule_set: str
    line: str
    step: int
    finished: bool
    revision: int = 0
    press: str = ""
    slips: int = 0
    chances: int = 0
    seconds: float = 0
    day: int = 0
    began_on: int = 0
    plays_on: bool = False
    has_ended: bool = False
    # These five are converted on their way to and from the database.
    stops: tuple[int, ...] = ()
    hinted: tuple[str, ...] = ()
    picked: tuple[str, ...] = ()
    best: StoredScore | None = None
    beat: StoredScore | None = None


_PLAIN = StoredGame._fields[: StoredGame._fields.index("stops")]
_BEST = [f"best_{part}" for part in _SCORE_PARTS]
_BEAT = [f"beat_{part}" for part in _SCORE_PARTS]
_COLUMNS = (*_PLAIN, "stops", "hinted", "picked", *_BEST, *_BEAT)
_NAMES = ", ".join(_COLUMNS)
_VALUES = ", ".join(f":{column}" for column in _COLUMNS)

#: A game that is only watched has no stops.
_IS_PLAYED = "stops != '[]'"
_WAS_WON = "best_cards IS NOT NULL"
#: A win that has been undone is in both lists.
_FINISHED = f"{_WAS_WON} OR finished AND {_IS_PLAYED} AND NOT dismissed"
_UNFINISHED = f"NOT finished AND NOT dismissed AND ({_IS_PLAYED} OR step > 0)"


def _game_in(row: Sequence[Any]) -> StoredGame:
    stops, hinted, picked, *scores = row[len(_PLAIN) :]
    best, beat = scores[: len(_BEST)], scores[len(_BEST) :]
    lists = (tuple(json.loads(text)) for text in (stops, hinted, picked))
    wins = (None if None in score else tuple(score) for score in (best, beat))
    return StoredGame._make((*row[: len(_PLAIN)], *lists, *wins))


def _values_of(game: StoredGame) -> dict[str, object]:
    return {
        **game._asdict(),
        "stops": json.dumps(game.stops),
        "hinted": json.dumps(game.hinted),
        "picked": json.dumps(game.picked),
        **dict(zip_longest(_BEST, game.best or ())),
        **dict(zip_longest(_BEAT, game.beat or ())),
        "now": time.time(),
    }


def _each_where(condition: str, *values: object) -> Iterator[StoredGame]:
    return map(_game_in, db.read(f"SELECT {_NAMES} FROM games WHERE {condition}", values))


def _where(condition: str, *values: object) -> list[StoredGame]:
    return list(_each_where(condition, *values))


def get(game_id: str) -> StoredGame | None:
    return next(_each_where("id = ?", game_id), None)


def listed(owner: str, finished: bool, most: int, skipped: int) -> list[StoredGame]:
    """List a browser's games: those played before those only watched, and the latest first."""
    kind = _FINISHED if finished else _UNFINISHED
    return _where(
        f"owner = ? AND ({kind}) ORDER BY {_IS_PLAYED} DESC, touched DESC LIMIT ? OFFSET ?",
        *(owner, most, skipped),
    )


def of_deal(owner: str, deal: str, rule_set: str) -> list[StoredGame]:
    """List the games that a browser has played of a deal, the latest first."""
    played = f"owner = ? AND deal = ? AND rule_set = ? AND {_IS_PLAYED} ORDER BY touched DESC"
    return _where(played, owner, deal, rule_set)


def ended(owner: str) -> Iterator[StoredGame]:
    """Give a browser's whole games one by one, so that thousands need not hold up the server."""
    return _each_where(f"owner = ? AND (has_ended OR {_WAS_WON})", owner)


def played(owner: str) -> Iterator[StoredGame]:
    """Give a browser's played games, the earliest first, without unfinished ones it dismissed."""
    kept = f"(NOT dismissed OR has_ended OR {_WAS_WON})"
    return _each_where(f"owner = ? AND {_IS_PLAYED} AND {kept} ORDER BY touched", owner)


def of_the_days(owner: str) -> list[StoredGame]:
    """List a browser's daily games, the latest first."""
    return _where("owner = ? AND day ORDER BY touched DESC", owner)


def of_race(race: str) -> dict[str, tuple[StoredGame, float]]:
    """Give each player's game, with the time of its last move."""
    rows = db.read(
        f"SELECT player, touched, {_NAMES} FROM entries JOIN games ON id = game WHERE race = ?",
        [race],
    )
    return {player: (_game_in(row), touched) for player, touched, *row in rows}


def of_group(group: str, first_day: int, last_day: int) -> list[StoredGame]:
    """List its members' daily games, the latest last."""
    members = "owner IN (SELECT owner FROM members WHERE group_id = ?)"
    return _where(f"{members} AND day BETWEEN ? AND ? ORDER BY touched", group, first_day, last_day)


def hand_to(game_id: str, owner: str) -> None:
    db.write("UPDATE games SET owner = ? WHERE id = ?", [owner, game_id])


def dismiss(owner: str, game_id: str, is_dismissed: bool) -> None:
    """Take a game off her list until its next move. Its link goes on working."""
    sql = "UPDATE games SET dismissed = ? WHERE id = ? AND owner = ?"
    db.write(sql, [is_dismissed, game_id, owner])


def add(game: StoredGame) -> bool:
    """Store a new game, unless its id is taken."""
    return db.write(
        f"INSERT OR IGNORE INTO games ({_NAMES}, touched) VALUES ({_VALUES}, :now)",
        _values_of(game),
    )


def move_cursor(game: StoredGame) -> bool:
    """Move a watched game to its step, if it is stored."""
    return db.write(
        "UPDATE games SET step = ?, finished = ?, dismissed = 0, touched = ? WHERE id = ?",
        [game.step, game.finished, time.time(), game.id],
    )


def replace(game: StoredGame, revision: int) -> bool:
    """Store a played game, unless the stored one has moved on from that revision."""
    return db.write(
        f"UPDATE games SET ({_NAMES}) = ({_VALUES}), dismissed = 0, touched = :now "
        "WHERE id = :id AND owner = :owner AND revision = :was",
        _values_of(game) | {"was": revision},
    )


def delete_idle() -> None:
    """A game of a race is kept for as long as its class or its group."""
    idle = "touched < ? AND id NOT IN (SELECT game FROM entries)"
    db.delete_gradually("games", idle, [days_ago(limits.GAME_IDLE_DAYS)])
