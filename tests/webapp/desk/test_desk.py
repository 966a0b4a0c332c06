import re
import subprocess
import sys
from io import BytesIO

import pytest
import webencodings

from simulation.cards import PACK, is_real_pack
from simulation.deals import numbered_deal
from simulation.formats import Format246
from tests import wrong_solutions
from tests.known import BAD_FILES, GOOD_FILES, TYPED
from tests.servers import PATIENCE, patience
from tests.systems import ON_WINDOWS

DESK = {"246": "/10-20-30/judge", "178": "/shuffling-patience/judge"}
CLEAN = TYPED / "246-clean.in"


def pasted(name):
    return {"input": webencodings.decode((TYPED / name).read_bytes(), "utf-8")[0]}


def uploaded(name):
    return {"input_file": (BytesIO((TYPED / name).read_bytes()), name)}


def deck_in(link):
    return tuple(re.findall("..", link.split("/")[-1]))


@pytest.mark.parametrize("given", [pasted, uploaded])
def test_typed_files_give_what_the_command_line_gives(visitor, given):
    for name in GOOD_FILES:
        page = visitor.submit(DESK[name[:3]], **given(name))
        expected = (TYPED / f"{name[:3]}.expected").read_text()
        assert page.one("#judge-output").text == expected, name
        assert ("as a title" in page.text()) == ("title" in name)
        assert visitor.open(page.one("a[href$='output.txt']")["href"]).html == expected
    for name, (problem, _, causes) in BAD_FILES.items():
        page = visitor.submit(DESK[problem], **given(name))
        assert all(cause in page.text("[role=alert]") for cause in causes)
        assert (page.status, page.one("#input").text) == (400, pasted(name)["input"])


def test_pasted_text_is_only_ever_text(visitor):
    markup = "</textarea><xmp>%(x)s{{7*7}}"
    for form in ({"input": f"1 2 3 {markup}"}, {"input": f"{markup}\n{CLEAN.read_text()}"}):
        page = visitor.submit(DESK["246"], output=markup, **form)
        assert "<xmp" not in page.html
        assert page.one("#output").text.strip() == markup
    assert "<xmp" not in visitor.open("/10-20-30/stack", query_string={"cards": '"><xmp>'}).html


def test_the_list_is_paged_and_filtered_and_opens_the_table(visitor):
    page = visitor.submit(DESK["246"], input=Format246().input([*map(numbered_deal, range(1, 61))]))
    assert len(page.all(".tiles a")) == 50
    assert len(visitor.open(page.one("[rel=next]")["href"]).all(".tiles a")) == 10
    wins = visitor.open(page.one(".chip[href*='outcome=win']")["href"]).all(".tiles a")
    assert [win.one("b").text for win in wins][:2] == ["Deck 5", "Deck 10"]
    assert is_real_pack(deck_in(wins[0]["href"]))
    assert visitor.open(wins[0]["href"] + "?step=end").outcome == "win"


def test_a_diagnosis_links_to_the_parting_step(visitor):
    pack, answers = (visitor.open(f"/10-20-30/test-pack.{kind}").html for kind in ("in", "out"))
    assert answers == wrong_solutions.solve("246", pack)
    page = visitor.submit(
        DESK["246"], input=pack, output=wrong_solutions.solve("246", pack, "No chains")
    )
    assert page.text(".diagnosis h3") == "No chains"
    assert len(visitor.open(page.one(".diagnosis a")["href"]).highlight) == 3
    assert len(visitor.press("back").highlight) == 3


@pytest.mark.parametrize(
    ("text", "limit"),
    [
        ("1 " * 1_100_000, "2 MB"),
        ("1 " * 52 * 2001, "2,000 decks"),
        (
            (TYPED / "long-246.in").read_text().splitlines(keepends=True)[0] * 2000,
            "2,000,000 cards",
        ),
    ],
    ids=["bytes", "decks", "cards"],
)
def test_a_paste_past_a_limit_is_refused_and_kept(visitor, text, limit):
    page = visitor.submit(DESK["246"], input=text)
    assert limit in page.text("[role=alert]")
    assert "command line" in page.text("[role=alert]")
    assert page.one("#input").text == text


def test_a_huge_upload_is_refused_unread(visitor):
    page = visitor.submit(DESK["246"], input_file=(BytesIO(bytes(9_000_000)), "big.in"))
    assert (page.status, "8 MB in all" in page.text("[role=alert]")) == (413, True)


@pytest.mark.skipif(ON_WINDOWS, reason="Windows has no getrusage")
@pytest.mark.thorough
def test_the_long_deck_is_judged_in_under_100_megabytes():
    measure = (
        "import resource, subprocess, sys; subprocess.run(sys.argv[1:]);"
        "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
    )
    command = [sys.executable, "-c", measure, PATIENCE, "judge", "246", TYPED / "long-246.in"]
    line, peak = subprocess.check_output(command, text=True).splitlines(keepends=True)
    assert line == (TYPED / "long-246.expected").read_text()
    assert int(peak) * (1 if sys.platform == "darwin" else 1024) < 100_000_000


@pytest.mark.parametrize(
    ("problem", "deal"), [("246", "10-20-30/deal/11613"), ("178", "shuffling-patience/deal/93")]
)
def test_an_exported_deck_is_the_same_game_everywhere(visitor, problem, deal):
    exported = visitor.open(f"/{deal}/input.txt").html
    steps = visitor.open(f"/{deal}/trace.txt").html
    assert patience("trace", problem, given=exported.encode()).stdout.decode() == steps
    link = visitor.submit(DESK[problem], input=exported).one(".tiles a")["href"]
    assert visitor.open(f"{link}/trace.txt").html == steps
    assert visitor.open(f"{link}?step=end").text("samp") == visitor.open(f"/{deal}?step=end").text(
        "samp"
    )


def test_the_trace_format():
    lines = patience("trace", "246", CLEAN).stdout.decode().splitlines()
    assert lines[1].startswith("1: 1 2 | 2 | 5 | 4 | 9 | 1 | 10 ; 8 10 8 10 6 ")
    assert lines[-1].startswith("181: - | - | - | - | - | - | - ; ")
    second = patience("trace", "178", TYPED / "178-clean.in", "--deck", 2).stdout.decode()
    assert [line[:12] for line in second.splitlines()[:2]] == ["0: - ; 4H 5H", "1: 4H ; 5H 6"]
    assert patience("trace", "246", CLEAN, "--deck", 3).returncode == 2


def test_the_check_command():
    assert patience("check", "246", CLEAN, TYPED / "246.expected").returncode == 0
    wrong = wrong_solutions.solve("246", CLEAN.read_text(), "Reversed triple")
    done = patience("check", "246", CLEAN, "-", given=wrong.encode("utf-16"))
    assert done.returncode == 1
    assert "expected: Win : 141" in done.stdout.decode()
    assert "Possibly: Reversed triple" in done.stdout.decode()
    assert patience("check", "246", TYPED / "bad-246-eleven.in", "-").returncode == 2


def test_a_stacked_deck(visitor):
    def stacked(game, cards):
        return visitor.open(f"/{game}/stack", query_string={"cards": cards})

    deck = deck_in(stacked("10-20-30", "4h, 7 10s k").response.request.path)
    assert deck[:4] == ("4H", "7C", "TS", "KC")
    assert deck[4:] == tuple(card for card in numbered_deal(1) if card not in deck[:4])
    assert sorted(deck) == sorted(PACK)
    tens = deck_in(stacked("shuffling-patience", "10 " * 5).response.request.path)
    assert {card[0] for card in tens[:5]} == {"T"}
    assert "Not a real pack" in visitor.page.text("h1")
    page = stacked("10-20-30", "4H 7X")
    assert '"7X"' in page.text()


def test_an_empty_output_file_is_checked_and_an_empty_box_is_not(visitor):
    form = {"input": (TYPED / "246-clean.in").read_text(), "output": ""}
    assert not visitor.submit("/10-20-30/judge", **form).all(".finding")
    crashed = visitor.submit("/10-20-30/judge", output_file=(BytesIO(), "out.txt"), **form)
    assert "The output is empty" in crashed.text("#report")


@pytest.mark.parametrize("count", [0, 53])
def test_a_stack_is_at_most_a_deck(visitor, count):
    page = visitor.open("/10-20-30/stack", query_string={"cards": "5 " * count})
    assert f"from 1 to 52 cards, not {count}" in page.text()


def test_several_uploads_are_marked_and_each_row_opens_its_report(visitor):
    pack = visitor.open("/10-20-30/test-pack.in").html
    outputs = {"<b>.txt": "", "=1+1.txt": "No chains"}
    files = [
        (BytesIO(wrong_solutions.solve("246", pack, fault).encode()), name)
        for name, fault in outputs.items()
    ]
    page = visitor.submit(DESK["246"], input=pack, output_file=files)
    assert [link.text for link in page.all("#marks a")] == list(outputs)
    assert page.text("#misreadings") == "1 No chains"
    assert (
        '\n"\'=1+1.txt","Wrong answer",'
        in visitor.open(page.one("[href$='marks.csv']")["href"]).html
    )
    assert visitor.open(page.all("#marks a")[1]["href"]).text(".diagnosis h3") == "No chains"


def test_an_upload_past_the_limit_is_not_sent_back(visitor):
    page = visitor.submit(DESK["246"], output="kept", input_file=(BytesIO(b'"' * 3_000_000), "in"))
    assert (page.status, len(page.html) < 50_000, page.text("#output")) == (413, True, "kept")


def test_an_expired_result_leads_back_to_the_desk(visitor):
    page = visitor.open(DESK["246"] + "/gone")
    assert (page.status, len(page.all("#desk"))) == (404, 1)


def test_a_form_that_would_be_slow_to_decode_is_refused_with_the_cure(visitor):
    page = visitor.submit("/10-20-30/judge", input="1 " * 52, output="\n" * 200_000)
    assert (page.status, "multipart/form-data" in page.text()) == (400, True)
