"""The changes that a teacher can make to her lesson."""

from collections.abc import Mapping

from simulation.messages import Message
from webapp.games.lessons import Scene
from webapp.tables.lesson import Lesson
from webapp.tables.lesson_codes import Written, check_limits, code_of
from webapp.tables.stage import Stage
from webapp.web.language import _, translated
from webapp.web.visitors import digest


def checked_code(scenes: list[Written]) -> str:
    code = code_of(scenes) if scenes else ""
    check_limits(scenes, code)
    return code


def scene_at(stage: Stage) -> Written:
    """That moment, and the step after it."""
    steps = min(1, len(stage.timeline) - 1 - stage.step)
    blank = Message("%(text)s", text="")
    scene = Scene("", 0, stage.step, blank, blank, steps, asks=bool(stage.asked), shows_match=True)
    return Written.of(stage.deal, scene, "")


def copy_of(lesson: Lesson) -> list[Written]:
    def caption(scene: Scene) -> str:
        text = translated(scene.text)
        return (
            text
            if lesson.code
            else _("%(title)s. %(text)s", title=translated(scene.title), text=text)
        )

    return [Written.of(deal, scene, caption(scene)) for scene, deal in lesson.deals.items()]


def _fingerprint(scene: Written) -> str:
    """Tells whether a row of the editor still speaks of the same scene."""
    return digest(*map(str, (scene.game, scene.deal, scene.line, scene.first)))[:8]


def edited(scenes: list[Written], form: Mapping[str, str]) -> list[Written]:
    """With what was changed on the page. What it left alone may be newer in another tab."""
    return [_changed(scene, row, form) for row, scene in zip(rows_of(scenes), scenes, strict=True)]


def _changed(scene: Written, row: str, form: Mapping[str, str]) -> Written:
    if f"caption-{row}" not in form:
        return scene
    caption, asks = _typed(row, form), f"asks-{row}" in form
    if _known(row, form) != [caption]:
        scene = scene._replace(caption=caption)
    return scene if form.get(f"asked-{row}") == str(int(asks)) else scene._replace(asks=asks)


def _typed(row: str, form: Mapping[str, str]) -> str:
    return " ".join(form[f"caption-{row}"].split())


def _known(row: str, form: Mapping[str, str]) -> list[str]:
    """The caption that the page was given, and any that it has sent since, one to a line."""
    lines = form[f"was-{row}"].split("\n") if f"was-{row}" in form else []
    return [" ".join(line.split()) for line in lines]


def clashes(scenes: list[Written], form: Mapping[str, str]) -> dict[str, str | None]:
    """Rows typed in here that another tab has changed too: its caption, or None if it is gone."""
    stored = {row: scene.caption for row, scene in zip(rows_of(scenes), scenes, strict=True)}
    rows = (name.removeprefix("caption-") for name in form if name.startswith("caption-"))
    return {
        row: stored.get(row)
        for row in rows
        if _known(row, form) not in ([], [_typed(row, form)])
        and stored.get(row) not in (*_known(row, form), _typed(row, form))
    }


def order_of(scenes: list[Written]) -> str:
    """Changes when a scene is moved, added or removed."""
    return digest(*rows_of(scenes))[:8]


def rows_of(scenes: list[Written]) -> list[str]:
    """A name for each scene that stays the same when others are moved."""
    prints = list(map(_fingerprint, scenes))
    return [f"{one}-{prints[:at].count(one)}" for at, one in enumerate(prints)]


def rearranged(scenes: list[Written], form: Mapping[str, str]) -> list[Written]:
    rows, scenes = rows_of(scenes), list(scenes)
    # The press was made on a page that is out of date, or has been sent twice.
    if form.get("order", order_of(scenes)) != order_of(scenes):
        return scenes
    for action, by in (("earlier", -1), ("later", 1), ("remove", None)):
        if form.get(action) in rows:
            at = rows.index(form[action])
            scene = scenes.pop(at)
            if by:
                scenes.insert(max(0, at + by), scene)
            break
    return scenes
