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
    """With what was typed. Scenes added since the form was drawn, from another tab, stay."""
    return [
        scene._replace(caption=" ".join(form[f"caption-{row}"].split()), asks=f"asks-{row}" in form)
        if f"caption-{row}" in form
        else scene
        for row, scene in zip(rows_of(scenes), scenes, strict=True)
    ]


def rows_of(scenes: list[Written]) -> list[str]:
    """A name for each scene that stays the same when others are moved."""
    prints = list(map(_fingerprint, scenes))
    return [f"{one}-{prints[:at].count(one)}" for at, one in enumerate(prints)]


def rearranged(scenes: list[Written], form: Mapping[str, str]) -> list[Written]:
    rows, scenes = rows_of(scenes), list(scenes)
    for action, by in (("earlier", -1), ("later", 1), ("remove", None)):
        if form.get(action) in rows:
            at = rows.index(form[action])
            scene = scenes.pop(at)
            if by:
                scenes.insert(max(0, at + by), scene)
            break
    return scenes
