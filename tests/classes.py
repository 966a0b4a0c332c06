"""What a teacher does on her class list, and a student with his number."""

from urllib.parse import urlencode

from tests.rounds import answers_to, named
from tests.visitor import FRAGMENT
from webapp.web.visitors import digest


def fields_of(page, selector):
    """What a browser would send for a form."""
    form = {}
    for field in page.all(f"{selector} :is(input, textarea)"):
        if field.get("type") != "checkbox" or "checked" in field:
            value = field.text if field.node.tag == "textarea" else field.get("value", "on")
            form.setdefault(field["name"], []).append(value)
    return form


def paste(teacher, room, names):
    return fields_of(teacher.submit(f"{room}/list", names=names), "#paste")


def save_list(teacher, room, names, **changes):
    return teacher.submit(f"{room}/list", **paste(teacher, room, names) | changes, save="")


def form_to_save(names):
    """For a class with no list yet, and names one to a row."""
    rows = list(range(len(names.splitlines())))
    seen = {"pasted": digest(*names.splitlines()), "version": digest()}
    return urlencode({"names": names, "row": rows, "column": 0, "save": "", **seen}, doseq=True)


def sit(tablet, join, number):
    tablet.submit(f"{join}/seat", number=number)
    return tablet.open(join)


def answer(tablet, right, puzzles=10):
    """Do round 5 of 10-20-30, at level 1."""
    for at, cards in enumerate(map(named, answers_to("10-20-30", 5)[:puzzles])):
        wrong = "none" if cards != "none" else tablet.page.all("[data-at]")[0]["data-at"]
        tablet.send(tablet.page.one("#controls")["data-here"], cards=cards if at < right else wrong)
        tablet.open(tablet.page.one("#next")["href"], headers=FRAGMENT)
    return tablet.page
