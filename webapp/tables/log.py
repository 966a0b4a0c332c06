"""The log of a table's steps, a page at a time."""

from flask import render_template, request

from webapp.tables.table import Table
from webapp.web.params import step_number

LOG_PAGE = 100


def log_page(table: Table) -> str:
    first, last = table.steps[0], table.step if table.is_open else table.steps[-1]
    around = max(first, step_number(request.args.get("around", str(table.step)), last))
    start = max(first, around - around % LOG_PAGE)
    moments = table.deal.timeline[start : min(start + LOG_PAGE, last + 1)]
    return render_template("tables/log.html", table=table, moments=moments, last_listed=last)
