import random

import pytest

from simulation.deals import numbered_deal
from tests.visitor import Visitor, inside
from tools import translations
from webapp.games import PRESENTERS
from webapp.tables.lesson_codes import PackedScene, code_of
from webapp.tables.links import table_at

#: Made by the first release that had such links.
RELEASED = (
    "/10-20-30/lesson/eNqLjlYyNNA1MtA1NlDSMTTWUUrKz89W0lFS0jEy0zHUKSkqTdVJS8wpToUw"
    "lcIzMpMzFJLzc1OLFdIyi4pL7BWeTl71ZMeqJ3tmPG3teL9nvlJsLAAzCR9t.1"
)


def add(teacher, link):
    return teacher.send("/lesson/scenes", link=link)


def forms_in(page):
    fields = (form.all("[type=hidden], textarea") for form in page.all("form.scene"))
    return [{field["name"]: field.get("value", field.text) for field in one} for one in fields]


def edit(teacher, captions=(), asks=False, **actions):
    forms = forms_in(teacher.open("/lesson"))
    for at, caption in enumerate(captions):
        forms[at] |= {"caption": caption}
        teacher.send("/lesson", **forms[at])
    if asks:
        teacher.send("/lesson", switched="", asks="on")
    for action, at in actions.items():
        teacher.submit("/lesson", **forms[at], action=action)
    return teacher.open("/lesson")


def link_in(page):
    return page.one("#lesson-link")["value"]


def test_a_lesson_is_made_mailed_taught_and_copied(app, make_app, tmp_path, visitor):
    deck = "".join(numbered_deal(33))
    for link in ("/10-20-30/deal/1?step=3", f"/shuffling-patience/deck/{deck}?step=20"):
        add(visitor, link)
    for _ in range(2):
        add(visitor, "/10-20-30/deal/245/play?rules=free&line=2112&step=30")
    edit(visitor, ["gone", "<b>5 + 6</b> %(x)s {y}", "自由选择"], asks=True, earlier=2)
    link = link_in(edit(visitor, remove=0))

    colleague = Visitor(make_app(database=tmp_path / "other.db"))
    first = colleague.open(link)
    assert (first.step, first.text("#lesson"), len(first.all(".handout section"))) == (
        30,
        "What happens next?",
        2,
    )
    assert colleague.press("next").text("#lesson") == "1/2 A teacher’s lesson 自由选择"
    assert "First and last two" in colleague.press("next").text("#sentence")
    assert colleague.press("next").all("#none")
    colleague.press("next")
    second = colleague.press("next")
    assert (second.text("#lesson p"), len(second.highlight)) == ("<b>5 + 6</b> %(x)s {y}", 2)

    room = colleague.start_class(f"{link}")
    for _ in range(4):
        colleague.press("next")
    assert colleague.open(room.replace("class", "join")).text("#lesson p").startswith("<b>5")
    assert link_in(colleague.submit("/lesson/copy", link=f"{link}")) == link


def test_a_copy_is_another_lesson_and_a_browser_keeps_several(visitor):
    add(visitor, "/10-20-30/deal/1")
    hers = edit(visitor, ["Hers"]).one(".chip[aria-current]")["href"]
    for _double_click in range(2):
        copied = visitor.submit("/lesson/copy", link="/10-20-30/rules/dealing")
    assert [chip.text for chip in copied.all(".chip")] == ["The rules of 10-20-30", "Hers"]
    assert (len(copied.all("textarea")), visitor.open(hers).text("textarea")) == (12, "Hers")
    assert len(visitor.submit(hers, action="delete").all(".chip")) == 1
    assert len(visitor.submit(hers).all(".chip")) == 2


@pytest.mark.parametrize("presenter", PRESENTERS, ids=lambda one: one.game.slug)
def test_a_copy_of_a_lesson_shows_all_that_ours_does(app, visitor, presenter):
    def shown(scene):
        return scene._replace(slug="", title="", text="")

    for ours in (presenter.lesson, presenter.for_programmers):
        copy = visitor.submit("/lesson/copy", link=f"/{presenter.game.slug}/rules/{ours[0].slug}")
        copied = inside(app, table_at, link_in(copy)).lesson.scenes
        assert [*map(shown, copied)] == [*map(shown, ours)]


def test_a_scene_keeps_the_wrong_solution_that_was_on_show(visitor):
    add(visitor, "/10-20-30/deal/92?step=34&code=1&yours=35-in-popleft.hand.TD-append.6.TD")
    visitor.open(link_in(visitor.open("/lesson")))
    assert visitor.press("next").all(".differs")


def test_a_title_is_a_lessons_heading_its_preview_and_its_files_name(visitor):
    add(visitor, "/10-20-30/deal/1")
    visitor.open("/lesson")
    link = visitor.send("/lesson", title="Week 3: <queues>", ticket="0" * 32).one("#lesson-link")[
        "value"
    ]
    page = visitor.open(link)
    assert (
        page.text("#heading") == page.one("[property='og:title']")["content"] == "Week 3: <queues>"
    )
    assert (
        "Week 3- -queues-.html" in visitor.client.get("/lesson/file").headers["Content-Disposition"]
    )


def test_a_scene_is_a_stretch_and_keeps_what_was_on_show(visitor):
    visitor.send("/lesson/scenes", link="/10-20-30/deal/11613?step=99", compares="", face_up="on")
    visitor.send(
        "/lesson/scenes", link="/10-20-30/table/4S5H6D-x-KC-9H-2S-3S-7D-5C8C?last=1&point=1.1"
    )
    visitor.send("/lesson/scenes", link="/10-20-30/deal/1")
    visitor.send("/lesson", **forms_in(visitor.open("/lesson"))[2] | {"steps": 99})
    assert len(visitor.open("/lesson/open").all("#comparison[open], #hand.face-up")) == 2
    assert not visitor.page.all("#autoplay, #end")
    assert visitor.press("next").one("[data-pointed]")["data-card"] == "4S"
    visitor.press("next-scene")
    assert (visitor.press("end").step, len(visitor.page.all("#ways-on a"))) == (40, 3)


@pytest.mark.parametrize("language", ["en", "zh"])
def test_twenty_scenes_with_ordinary_captions_fit(visitor, language):
    sentences = [m for m in translations.catalogue_of("zh_Hans") if 80 < len(m.id) < 130]
    for number in range(20):
        add(visitor, f"/10-20-30/deal/{987_650 + 31 * number}?step={number + 20}")
    page = edit(visitor, [m.string if language == "zh" else m.id for m in sentences[:20]])
    assert (page.status, len(sentences) >= 20) == (200, True)
    assert len(visitor.open(link_in(page)).one("#controls")["data-here"]) < 4000


def test_a_full_lesson_says_so_and_hands_back_what_was_typed(visitor):
    chance = random.Random(1)
    for number in range(1, 9):
        add(visitor, f"/10-20-30/deal/{number}")
    captions = [
        "".join(chr(chance.randrange(0x4E00, 0x9F00)) for _ in range(200)) for _ in range(8)
    ]
    page = edit(visitor, captions)
    assert "The lesson is too full" in page.text("[role=alert]")
    assert [box.text for box in page.all("textarea")] == captions


def test_a_released_link_opens_and_a_cut_or_damaged_one_says_so(visitor):
    assert visitor.open(f"{RELEASED}?step=27").text("#lesson p") == "Which comes first? 哪个优先？"  # noqa: RUF001
    odd = code_of([PackedScene("10-20-30", 0, "book", "", 0, 1, True, False, True, "")])
    cuts = [RELEASED[:length] for length in range(20, len(RELEASED) - 3, 7)]
    for link in (*cuts, RELEASED[:40] + RELEASED[41:], f"/10-20-30/lesson/{odd}.1"):
        page = visitor.open(link)
        assert (page.status, "cut short or damaged" in page.text()) == (400, True), link


def link_to_scenes(count=1, **changes):
    scene = PackedScene("10-20-30", 1, "book", "", 0, 1, True, False, True, "")
    return f"/10-20-30/lesson/{code_of([scene._replace(**changes)] * count)}.1"


@pytest.mark.parametrize(
    ("link", "limit"),
    [
        (link_to_scenes(caption="a" * 201), "200 characters"),
        (link_to_scenes(caption="a" * 30_000), "200 characters"),
        (link_to_scenes(caption="a" * 200_000), "200 characters"),
        (link_to_scenes(51), "50 scenes"),
        (link_to_scenes(line=random.Random(1).randbytes(4000).hex()), "4,000 characters"),
        (link_to_scenes(deal=True), "damaged"),
        (link_to_scenes(line="<"), "damaged"),
    ],
    ids=range(7),
)
def test_a_link_is_read_within_the_limits_that_it_is_written_in(visitor, link, limit):
    page = visitor.open(link)
    assert (page.status, limit in page.text("main")) == (400, True)


def test_a_link_at_every_limit_opens(visitor):
    assert visitor.open(link_to_scenes(50, caption="𠀀" * 200)).status == 200


@pytest.fixture
def two_tabs(visitor):
    for deal in (1, 2):
        add(visitor, f"/10-20-30/deal/{deal}?step=20")
    edit(visitor, ["first", "second"])
    return [forms_in(visitor.open("/lesson")) for _tab in range(2)]


def captions_of(teacher):
    return [box.text for box in teacher.open("/lesson").all("textarea")]


def test_an_older_tab_loses_no_word_of_a_newer_one(visitor, two_tabs):
    older, newer = two_tabs
    for typed in ("newer", "first", "new"):
        visitor.send("/lesson", **newer[0] | {"caption": typed})
    visitor.send("/lesson", **older[1] | {"caption": "older"})
    visitor.submit("/lesson", **older[0], action="later")
    assert captions_of(visitor) == ["older", "new"]
    clash = visitor.send("/lesson", **older[0] | {"caption": "mine"})
    assert (clash.status, "“new”" in clash.text("[role=alert]")) == (409, True)
    assert visitor.submit("/lesson", **older[0] | {"caption": "mine"}).text("#typed") == "mine"
    assert captions_of(visitor) == ["older", "new"]
    visitor.submit("/lesson", **older[0] | {"caption": "mine"}, action="mine")
    assert captions_of(visitor) == ["older", "mine"]


def test_two_scenes_on_one_step_keep_their_own_words_when_one_is_moved(visitor):
    for caption in ("first", "second"):
        add(visitor, "/10-20-30/deal/1?step=20")
        visitor.send("/lesson", **forms_in(visitor.open("/lesson"))[-1] | {"caption": caption})
    older, newer = (forms_in(visitor.open("/lesson")) for _tab in range(2))
    visitor.submit("/lesson", **newer[0], action="later")
    told = visitor.send("/lesson", **older[0] | {"caption": "first, and more"})
    assert "Another tab has moved" in told.text()
    assert captions_of(visitor) == ["second", "first, and more"]
    assert "nothing was moved" in visitor.submit("/lesson", **older[1], action="later").text()


def test_a_title_that_another_tab_has_changed_is_not_written_over(visitor, two_tabs):
    for tab, status in zip(two_tabs, (200, 409), strict=True):
        ticket = tab[0]["ticket"]
        assert visitor.send("/lesson", title=ticket, given="", ticket=ticket).status == status


def test_each_scene_keeps_its_view_and_has_her_title(visitor):
    for view in ("", "&code=1", ""):
        add(visitor, f"/10-20-30/deal/1?step=20{view}")
    visitor.send("/lesson", title="Week 3", given="", ticket="a" * 32)
    room = visitor.start_class(link_in(visitor.open("/lesson")))
    views = [bool(visitor.page.all("#code"))]
    views += [bool(visitor.press("next").all("#code")) for _screen in range(5)]
    assert views == [False, False, True, True, False, False]
    assert visitor.open(room.replace("/class/", "/join/")).text("#lesson h2") == "3/3 Week 3"


@pytest.mark.parametrize("order", [1, -1])
def test_one_tabs_steps_and_anothers_caption_both_hold(visitor, two_tabs, order):
    for form in [two_tabs[0][0] | {"steps": "7"}, two_tabs[1][0] | {"caption": "new"}][::order]:
        visitor.send("/lesson", **form)
    assert captions_of(visitor) == ["new", "second"]
    assert visitor.page.all("[name=steps]")[0]["value"] == "7"


def test_typing_in_a_scene_that_another_tab_removed_says_so_and_can_bring_it_back(
    visitor, two_tabs
):
    older, newer = two_tabs
    visitor.submit("/lesson", **newer[0], action="remove")
    assert "has removed" in visitor.send("/lesson", **older[0] | {"caption": "kept"}).text()
    visitor.submit("/lesson", **older[0] | {"caption": "kept"}, action="mine")
    assert (captions_of(visitor), visitor.page.all("[name=undo]")) == (["kept", "second"], [])


def test_remove_takes_one_scene_and_can_be_undone(visitor, two_tabs):
    for _double_click in range(2):
        visitor.submit("/lesson", **two_tabs[0][0] | {"caption": "A"}, action="remove")
    assert captions_of(visitor) == ["second"]
    undo = visitor.page.one("[name=undo]")["value"]
    for _double_click in range(2):
        visitor.submit("/lesson", undo=undo)
    assert captions_of(visitor) == ["A", "second"]


@pytest.mark.thorough
def test_fifty_long_chinese_captions_are_kept_and_go_in_a_file(visitor):
    for number in range(1, 51):
        add(visitor, f"/shuffling-patience/deal/{number}")
    chance = random.Random(2)
    captions = [
        "".join(chr(chance.randrange(0x4E00, 0x9F00)) for _ in range(150)) for _ in range(50)
    ]
    assert "too full" in edit(visitor, captions).text("[role=alert]")
    assert captions_of(visitor) == captions
    assert visitor.open("/lesson/file").text("#lesson p") == captions[0]


def test_the_preview_shows_the_match_that_is_asked_and_says_what_a_question_does(visitor):
    for link in ("/shuffling-patience/deal/172?step=18&ask=open", "/10-20-30/deal/1?step=1"):
        add(visitor, link)
    asked = visitor.open("/shuffling-patience/deal/172?step=18&ask=reveal").all(".held.pointed")
    first, second = visitor.open("/lesson").all(".scene")
    assert [card["aria-label"] for card in first.all(".matched, .held.pointed")] == [
        card["aria-label"] for card in asked
    ]
    assert ("waits until" in first.text, "too short" in second.text) == (True, True)


def test_a_scene_is_played_by_the_rules_that_it_teaches(visitor):
    for link, is_free in (("rules/priority", False), ("deal/13?step=26", True)):
        played = visitor.client.post("/play", data={"link": f"/10-20-30/{link}"}).location
        assert ("rules=free" in played) == is_free
