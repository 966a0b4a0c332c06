"""What a teacher does on her class list."""

from urllib.parse import urlencode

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
