"""Share, on a teacher's screen: the link to whatever the class is shown."""

from dataclasses import replace

from flask import abort, redirect, render_template, url_for
from werkzeug import Response

from webapp.classes.access import blueprint, class_taught
from webapp.classes.scoreboard import round_of
from webapp.rounds.links import round_link
from webapp.store import races
from webapp.store.classes import AT_TABLE, FINAL_SCORES, IN_ROUND, PLAYING
from webapp.web.language import _
from webapp.web.sharing import shared


@blueprint.get("/class/<code>/share")
def share(code: str) -> str | Response:
    row = class_taught(code)
    if row.phase == AT_TABLE:
        return redirect(url_for("watching.share", link=row.link, in_class=1))
    if row.phase == PLAYING:
        race = races.latest_of_class(code)
        if not (race and race.link):
            abort(409, _("Everyone has a different deal, so there is no one link."))
        return render_template("classes/share_game.html", link=shared(race.link))
    round_ = round_of(code, row.round)[1]
    if row.phase not in (IN_ROUND, FINAL_SCORES):
        round_ = replace(round_, level=row.level)
    path = round_link(round_)
    return render_template("practice/share.html", link=shared(path), path=path)
