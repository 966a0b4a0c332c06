"""Adding one browser's games to another's. Where both have a deal, the further-on game wins."""

from collections import defaultdict

from webapp.store import games
from webapp.store.games import StoredGame
from webapp.web.visitors import digest
from webapp.web.workers import letting_others_in

_WRITES_AT_ONCE = 50


def copy_games(source: str, target: str) -> None:
    own: dict[object, list[StoredGame]] = defaultdict(list)
    for game in letting_others_in(games.played(target)):
        own[_deal_of(game)].append(game)
    theirs = list(letting_others_in(games.played(source)))
    for game in letting_others_in(theirs, _WRITES_AT_ONCE):
        _bring(game._replace(owner=target, press=""), own[_deal_of(game)])


def _bring(game: StoredGame, own: list[StoredGame]) -> None:
    """A result is never lost, so only an unfinished game is ever replaced."""
    if any(_makes_needless(one, game) for one in own):
        return
    behind = next((one for one in own if not (_has_a_result(one) or one.finished)), None)
    if behind:
        # A miss in either copy stays a miss.
        picked = (
            tuple(dict.fromkeys((*behind.picked, *game.picked)))
            if not game.finished
            else game.picked
        )
        game = game._replace(id=behind.id, revision=behind.revision + 1, picked=picked)
        games.replace(game, behind.revision)
        own.remove(behind)
    else:
        # A press that is sent twice gives the same name.
        game = game._replace(id=digest(game.owner, game.id, str(game.revision))[:16])
        games.add(game)
    own.append(game)


def _makes_needless(own: StoredGame, other: StoredGame) -> bool:
    if not _has_a_result(other):
        return _has_a_result(own) or own.step >= other.step
    return _has_a_result(own) and other.best in (None, own.best)


def _has_a_result(game: StoredGame) -> bool:
    return bool(game.has_ended or game.best)


def _deal_of(game: StoredGame) -> object:
    return game.deal, game.rule_set, game.day
