"""The one deck reader: judge input in, decks out, or an error that names the place."""

from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice
from operator import itemgetter

from simulation.cards import DECK_SIZE, Cards
from simulation.formats import JudgeFormat
from simulation.game import Game, checked_game
from simulation.judging.words import cards_in, numbered_lines, with_suits, words_in
from simulation.messages import InputError, Message, quoted

END_MARKS = ("0", "#", "0.0")
MOST_TITLES_NOTED = 20
OTHER_GAME = Message(
    "This input ends with #, as one for Shuffling Patience (UVa 178) does. "
    "It was judged as 10-20-30."
)
#: What a byte that is no UTF-8 turns into.
_UNDECODED = "\ufffd"
_LIKELY_SHIFT = 3

Line = tuple[int, str]
Note = Callable[[Message], object]


def parse_decks(game: Game, text: str) -> list[Cards]:
    """Read the decks in some judge input."""
    return list(read_decks([text], checked_game(game).format, lambda note: None))


def read_decks(text: Iterable[str], form: JudgeFormat, note: Note) -> Iterator[Cards]:
    """The decks in some blocks of text, one at a time."""
    lines = after_titles(filter(itemgetter(1), numbered_lines(text)), form, note)
    return decks_in(noting_shifts(lines, note), form, note)


def after_titles(lines: Iterator[Line], form: JudgeFormat, note: Note) -> Iterator[Line]:
    titles: list[Line] = []
    for number, line in lines:
        words = words_in(line)
        is_end_mark = len(words) == 1 and words[0] in END_MARKS
        if is_end_mark and not titles:
            return iter(())
        if is_end_mark:
            break
        if 2 * count_cards(line, form.needs_suits) > len(words):
            for title_number, title in titles:
                text = quoted(title.strip().replace(_UNDECODED, "?"))
                note(
                    Message(
                        "Skipped line %(line)d as a title: %(text)s", line=title_number, text=text
                    )
                )
            return chain([(number, line)], lines)
        if words and len(titles) < MOST_TITLES_NOTED:
            titles.append((number, line))
    raise no_cards(titles, form)


def noting_shifts(lines: Iterable[Line], note: Note) -> Iterator[Line]:
    """Layout is free. But where nearly all decks end with a line, a card has strayed."""
    lines, cards = iter(lines), 0
    shifted: tuple[int, int] | None = None
    for number, line in lines:
        yield number, line
        words = [word for word in words_in(line) if word not in END_MARKS]
        before, cards = cards, cards + len(words)
        deck = before // DECK_SIZE + 1
        end = deck * DECK_SIZE
        if end < cards:
            shifted = shifted or (number, deck)
            if min(end - before, cards - end) > _LIKELY_SHIFT or deck > shifted[1] + _LIKELY_SHIFT:
                break
        if shifted and not cards % DECK_SIZE:
            note(
                Message(
                    "Line %(line)d: deck %(deck)d ends in the middle of this line, though the "
                    "other decks end with theirs. Check that it and the next have 52 cards each.",
                    line=shifted[0],
                    deck=shifted[1],
                )
            )
            break
    yield from lines


def no_decks() -> InputError:
    return InputError("The input has no decks, only its end mark.")


def decks_in(
    lines: Iterable[Line], form: JudgeFormat, note: Note, deck_number: int = 1
) -> Iterator[Cards]:
    cards: list[str] = []
    last_line = 0
    words = ((number, word) for number, line in lines for word in words_in(line))
    for number, word in words:
        if word in END_MARKS:
            if word == "#" != form.end_mark:
                note(OTHER_GAME)
            rest = " ".join(word for _, word in islice(words, 2 * DECK_SIZE))
            if count_cards(rest, form.needs_suits) >= DECK_SIZE:
                note(
                    Message(
                        "Line %(line)d has an end mark, so the cards after it were left out.",
                        line=number,
                    )
                )
            break
        named = cards_in(word, form.needs_suits)
        if not named:
            raise not_a_card(number, deck_number, word, form)
        cards += named
        last_line = number
        while len(cards) >= DECK_SIZE:
            yield with_suits(cards[:DECK_SIZE])
            del cards[:DECK_SIZE]
            deck_number += 1
    if cards:
        raise cut_short(last_line, deck_number, len(cards))


def cut_short(line: int, deck: int, found: int) -> InputError:
    if found == 1:
        return InputError(
            "Line %(line)d, deck %(deck)d: the input ends after 1 of 52 cards, with 51 missing. "
            "If it starts with a count of the decks, take that out.",
            line=line,
            deck=deck,
        )
    return InputError(
        "Line %(line)d, deck %(deck)d: the input ends after %(found)d of 52 cards, "
        "with %(missing)d missing.",
        line=line,
        deck=deck,
        found=found,
        missing=DECK_SIZE - found,
    )


def count_cards(line: str, needs_suits: bool) -> int:
    return sum(bool(cards_in(word, needs_suits)) for word in words_in(line))


def no_cards(titles: list[Line], form: JudgeFormat) -> InputError:
    """Every line passed for a title. Blame the one that looks most like a deck."""
    if not titles:
        return InputError("There are no cards in the input.")
    number, line = max(titles, key=lambda title: count_cards(title[1], needs_suits=False))
    word = next(word for word in words_in(line) if not cards_in(word, form.needs_suits))
    return not_a_card(number, 1, word, form)


def not_a_card(line: int, deck: int, word: str, form: JudgeFormat) -> InputError:
    if _UNDECODED in word:
        return InputError(
            "Line %(line)d is not in the UTF-8 encoding. The file may be in another, such as GBK. "
            "Save it again as UTF-8: in Notepad, choose Save As and then Encoding.",
            line=line,
        )
    place = {"line": line, "deck": deck, "word": quoted(word)}
    if not form.needs_suits:
        return InputError(
            "Line %(line)d, deck %(deck)d: %(word)s is not a card. "
            "Use values from 1 to 10, or cards such as TS.",
            **place,
        )
    if cards_in(word, needs_suits=False):
        return InputError(
            "Line %(line)d, deck %(deck)d: %(word)s has no suit. "
            "This game needs cards such as TS; values alone are input for 10-20-30 (UVa 246).",
            **place,
        )
    return InputError(
        "Line %(line)d, deck %(deck)d: %(word)s is not a card. "
        "A card is a rank (A23456789TJQK) and a suit (CDHS), such as TS.",
        **place,
    )
