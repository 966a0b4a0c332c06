"""The one deck reader: judge input in, decks out, or an error that names the place."""

from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice

from simulation.cards import DECK_SIZE, Cards
from simulation.formats import JudgeFormat
from simulation.judging.words import cards_in, numbered_lines, with_suits, words_in
from simulation.messages import InputError, Message, quoted

END_MARKS = ("0", "#", "0.0")
MOST_TITLES_NOTED = 20

Line = tuple[int, str]
Note = Callable[[Message], object]


def read_decks(text: Iterable[str], form: JudgeFormat, note: Note) -> Iterator[Cards]:
    """The decks in some blocks of text, one at a time."""
    return decks_in(after_titles(numbered_lines(text), form, note), form, note)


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
                text = quoted(title.strip())
                note(
                    Message(
                        "Skipped line %(line)d as a title: %(text)s", line=title_number, text=text
                    )
                )
            return chain([(number, line)], lines)
        if words and len(titles) < MOST_TITLES_NOTED:
            titles.append((number, line))
    raise no_cards(titles, form)


def decks_in(
    lines: Iterable[Line], form: JudgeFormat, note: Note, deck_number: int = 1
) -> Iterator[Cards]:
    cards: list[str] = []
    last_line = 0
    words = ((number, word) for number, line in lines for word in words_in(line))
    for number, word in words:
        if word in END_MARKS:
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
