"""The log of a table's steps, a page at a time."""

from flask import render_template, request

from webapp.tables.stage import Stage
from webapp.web.params import step_number

LOG_PAGE = 100


def log_page(stage: Stage) -> str:
    last = stage.step if stage.is_open else stage.last
    around = max(stage.first, step_number(request.args.get("around", str(stage.step)), last))
    start = max(stage.first, around - around % LOG_PAGE)
    moments = stage.timeline[start : min(start + LOG_PAGE, last + 1)]
    return render_template("tables/log.html", table=stage, moments=moments, last_listed=last)
