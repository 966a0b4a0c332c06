"""Slides and handouts, and the questions of the lessons for programmers."""

import pytest

from simulation import limits
from tests.visitor import Visitor, read_csv

LESSONS = [
    f"/{game}/rules{scene}"
    for game in ("10-20-30", "shuffling-patience")
    for scene in ("", "/queues")
]


def words(part):
    return " ".join(part.text.split())


@pytest.mark.parametrize("lesson", LESSONS)
def test_there_is_a_slide_for_each_screen_in_its_order_and_its_view(visitor, lesson):
    slides = visitor.open(f"{lesson}?slides=1").all("[data-slide]")
    screens = [visitor.open(lesson)]
    while "aria-disabled" not in visitor.page.one("#next"):
        screens.append(visitor.press("next"))
    for slide, screen in zip(slides, screens, strict=True):
        assert words(slide.one("h2")) == screen.text("#lesson h2")
        assert [op["data-value"] for op in slide.all("[data-op]")] == [
            op["data-value"] for op in screen.all("[data-op]")
        ]
        assert "Tap" not in slide.text
        assert screen.all("#none") or words(slide.one(".said")) == screen.text("#sentence")
        assert "Tap" not in screen.text("#sentence") or screen.all("#none")


@pytest.mark.parametrize("lesson", LESSONS)
def test_a_handout_shows_its_scenes_views_and_never_says_tap(visitor, lesson):
    page = visitor.open(lesson)
    handout = page.text(".handout")
    assert ("Tap" in handout, ".popleft()" in handout) == (False, "queues" in lesson)
    assert bool(page.all(".handout .set .repeated")) == (lesson == "/10-20-30/rules/queues")
    assert not page.all(".handout :is([data-op], [data-card], [id])")


def test_any_table_is_one_slide_and_share_says_when_a_picture_will_not_do(visitor):
    assert "A picture shows" not in visitor.dialog("share", "/10-20-30/deal/13?step=27").text()
    share = visitor.dialog("share", "/10-20-30/deal/13?step=27&code=1")
    assert "not the programmer’s view" in share.text()
    assert len(visitor.open(share.one("#slides")["href"]).one("[data-slide]").all("[data-op]")) == 6


def test_too_many_slides_are_refused_by_name(visitor, monkeypatch):
    monkeypatch.setattr(limits, "SLIDES", 20)
    page = visitor.open("/10-20-30/rules?slides=1")
    assert (page.status, "more than 20 screens" in page.text()) == (400, True)


@pytest.mark.parametrize(
    ("scene", "right"),
    [
        ("10-20-30/rules/queues", "10 → pile 1"),
        ("10-20-30/rules/both-ends", "First and last two: 1 + 3 + 6"),
        ("10-20-30/rules/order-of-checks", "First two and last: 1 + 3 + 6"),
        ("10-20-30/rules/count", "Win : 39"),
        ("10-20-30/rules/set", "Yes, so it is a draw"),
        ("10-20-30/rules/reversed-triple", "10, 3, 7 → hand"),
        ("10-20-30/rules/input-and-output", "Loss: 91"),
        ("shuffling-patience/rules/count", "1: Overflowed on card no 36"),
        ("shuffling-patience/rules/rank-order", "10 → pile 1; 2 → pile 4; Q → pile 5"),
    ],
)
def test_a_scene_for_programmers_asks_and_gives_nothing_away(visitor, scene, right):
    page = visitor.open(f"/{scene}")
    lines = {one["data-answer"]: words(one.one("span")) for one in page.all("[data-answer]")}
    assert len(set(lines.values())) == len(lines) > 1
    assert not page.all("#stage :is(.right, .repeated, [aria-current], [data-op], [data-at])")
    verdicts = {line: visitor.open(f"/{scene}?ask={letter}") for letter, line in lines.items()}
    assert [line for line, one in verdicts.items() if "Right!" in one.text("#sentence")] == [right]


@pytest.mark.parametrize("lesson", LESSONS[1::2])
def test_every_scene_for_programmers_asks_in_a_copy_too(visitor, lesson):
    link = visitor.submit("/lesson/copy", link=lesson).one("#lesson-link")["value"]
    slides = visitor.open(f"{link}?slides=1")
    assert (len(slides.all(".quiz")), len(slides.all(".quiz .right"))) == (16, 8)


def test_a_class_answers_and_the_answers_reach_the_download(app, visitor):
    room = visitor.start_class("/10-20-30/rules/order-of-checks")
    answer = f"{room.replace('/class/', '/join/')}/answer"
    sent = [Visitor(app).send(answer, question=1, choice=one).status for one in [*"AAC", "3.1"]]
    assert sent == [204, 204, 204, 400]
    page = visitor.press("reveal")
    assert page.text("#tally") == "Right: 2 of 3"
    assert [one.text.split()[-1] for one in page.all(".quiz .votes-on")] == list("2010")
    *_others, last = read_csv(visitor.open(f"{room}/results.csv").response.data)
    assert last[5:8] == ["Last three: 7 + 7 + 6", "First two and last: 1 + 3 + 6", "0"]


def test_the_question_about_the_set_shows_the_set_in_any_view(visitor):
    assert visitor.open("/10-20-30/rules/set?code=0").all("#table .set")
    assert not visitor.open("/10-20-30/rules/set?code=0&step=99").all("#table .set")
