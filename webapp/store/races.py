"""Races: several people's games, side by side. The results are those of the games themselves."""

from typing import NamedTuple

from webapp.store import games, seats
from webapp.store.classes import PLAYING
from webapp.store.current import db
from webapp.store.games import StoredGame


class StoredRace(NamedTuple):
    """A row of `races`. The schema says what each column means."""

    id: str
    class_code: str | None
    group_id: str | None
    game: str
    link: str
    starts: float
    is_timed: bool = True
    is_paused: bool = False
    added: int = 0
    added_won: int = 0


_NAMES = ", ".join(f"races.{field}" for field in StoredRace._fields)


def _where(condition: str, *values: object) -> list[StoredRace]:
    return [StoredRace(*row) for row in db.read(f"SELECT {_NAMES} FROM races {condition}", values)]


def add(race: StoredRace) -> bool:
    """Store a new race, unless its id is taken."""
    return db.write(f"INSERT OR IGNORE INTO races VALUES ({', '.join('?' * len(race))})", race)


def of_class(code: str) -> list[StoredRace]:
    return _where("WHERE class_code = ? ORDER BY starts", code)


def latest_of_class(code: str) -> StoredRace | None:
    return next(iter(_where("WHERE class_code = ? ORDER BY starts DESC LIMIT 1", code)), None)


def latest_of_group(group: str) -> StoredRace | None:
    return next(iter(last_of_group(group, 1)), None)


def last_of_group(group: str, most: int) -> list[StoredRace]:
    return _where("WHERE group_id = ? ORDER BY starts DESC LIMIT ?", group, most)


def is_under_way(race: StoredRace) -> bool:
    """Whether a class is playing it now."""
    sql = "SELECT 1 FROM classes WHERE code = ? AND phase = ?"
    return bool(db.read(sql, [race.class_code, PLAYING])) and race == latest_of_class(
        race.class_code or ""
    )


def of_game(game_id: str) -> StoredRace | None:
    return next(iter(_where("JOIN entries ON race = id WHERE entries.game = ?", game_id)), None)


def is_handed_on(race: StoredRace, game_id: str, device: str) -> bool:
    """Whether the device that has a student's game is now another student's, or nobody's."""
    if not (race.class_code and seats.has_list(race.class_code)):
        return False
    sitter = seats.seated(race.class_code, device)
    his = sitter and game_of(race.id, sitter.student)
    return not his or his.id != game_id


def game_of(race: str, player: str) -> StoredGame | None:
    rows = db.read("SELECT game FROM entries WHERE race = ? AND player = ?", [race, player])
    return games.get(rows[0][0]) if rows else None


def enter(race: str, player: str, game: StoredGame) -> None:
    with db.transaction():
        games.add(game)
        db.write("INSERT OR IGNORE INTO entries VALUES (?, ?, ?)", [race, player, game.id])


def pause(race: str, is_paused: bool) -> None:
    db.write("UPDATE races SET is_paused = ? WHERE id = ?", [is_paused, race])


def add_games(race: StoredRace, played: int, won: int) -> None:
    """Count more of the computer's games, unless a second press has just done so."""
    db.write(
        "UPDATE races SET added = added + ?, added_won = added_won + ? WHERE id = ? AND added = ?",
        [played, won, race.id, race.added],
    )
