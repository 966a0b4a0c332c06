import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from simulation.cards import PACK, is_real_pack
from simulation.deals import numbered_deal
from simulation.formats import Format178, Format246
from simulation.judging.reader import read_decks
from simulation.judging.words import decoded, numbered_lines
from simulation.messages import InputError

VALUES, CARDS = Format246(), Format178()
DECK = numbered_deal(10)


def read(text, form=VALUES):
    notes = []
    return list(read_decks([text], form, notes.append)), list(map(str, notes))


def test_a_real_packs_values_become_a_real_pack():
    (deck,), _ = read(VALUES.deck(DECK))
    assert is_real_pack(deck)
    assert VALUES.words(deck) == VALUES.words(DECK)


def test_values_beside_named_cards_take_the_suits_left_over():
    (deck,), _ = read(VALUES.words(DECK[:30]) + " " + CARDS.words(DECK[30:]))
    assert is_real_pack(deck)
    assert deck[30:] == DECK[30:]


@pytest.mark.parametrize(
    "text",
    [
        "".join(DECK).lower(),
        "\r".join(DECK),
        "\t".join(f'"{card}"' for card in DECK),
        " ".join(DECK).replace("H", "♥\ufe0f").replace("S", "♤"),
        "# my decks\nTest 0\n" + " ".join(DECK) + " # anything",
        ",".join(map(str, range(1, 53))) + "\n" + ",".join(DECK),
    ],
)
def test_other_ways_to_write_a_deck(text):
    assert read(text, CARDS)[0] == [DECK]


def test_each_title_gets_a_note():
    _, notes = read("UVa 246\n\nTest 1\n" + VALUES.deck(DECK))
    assert notes == ['Skipped line 1 as a title: "UVa 246"', 'Skipped line 3 as a title: "Test 1"']


def test_the_end_mark_alone_is_no_decks():
    assert read("0\n") == ([], [])


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "no cards"),
        ("hello there", '"hello"'),
        ("1 2 3 \x1b[2J", r'"\?"'),
        ("1 2 3", "49 miss"),
    ],
)
def test_bad_input_names_its_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        read(text)


def test_a_line_end_split_between_blocks_is_one_line_end():
    assert list(numbered_lines(["a\r", "\nb\r", "c"])) == [(1, "a"), (2, "b"), (3, "c")]


def test_a_very_long_line_is_read_in_pieces():
    text = " ".join([CARDS.words(DECK)] * 1500)
    blocks = [text[start : start + 50_000] for start in range(0, len(text), 50_000)]
    assert max(len(piece) for _, piece in numbered_lines(blocks)) < len(text) / 2
    assert list(read_decks(blocks, CARDS, print)) == [DECK] * 1500


pieces = st.one_of(
    st.binary(max_size=12),
    st.text(max_size=6).map(str.encode),
    st.sampled_from([b"\xff\xfe", b"\n", b" 0 ", b"#", b" 10 ", CARDS.deck(DECK).encode()]),
)


@pytest.mark.parametrize("form", [VALUES, CARDS])
@settings(max_examples=400)
@given(blocks=st.lists(pieces, max_size=8))
def test_any_bytes_give_decks_or_the_one_input_error(form, blocks):
    try:
        decks = list(read_decks(decoded(blocks), form, str))
    except InputError as error:
        message = str(error)
        assert message.isprintable()
    else:
        assert all(len(deck) == 52 and set(deck) <= set(PACK) for deck in decks)
