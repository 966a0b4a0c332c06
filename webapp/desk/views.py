"""The judge desk's pages, and what it hands out."""

import secrets
from collections import Counter
from collections.abc import Sized
from dataclasses import replace
from math import ceil

from flask import (
    Blueprint,
    Response,
    abort,
    make_response,
    redirect,
    render_template,
    request,
    url_for,
)
from werkzeug import Response as Redirect
from werkzeug.datastructures import FileStorage
from werkzeug.exceptions import RequestEntityTooLarge

from simulation import limits
from simulation.checking.answers import lines_of
from simulation.checking.diagnosis import doubt_about, worth_listing
from simulation.checking.review import SAMPLED
from simulation.judging.desk import Report
from simulation.judging.judge import judge
from simulation.judging.packs import LAST_SEED, pack_of
from simulation.judging.reader import OTHER_GAME
from simulation.judging.trace import trace
from simulation.marking.rows import Course, Row, failures
from simulation.marking.sheet import headings_of, in_short, sheet_of, workbook_sheets
from simulation.marking.submissions import layout_of
from simulation.messages import InputError, quoted
from webapp.desk.pastes import HowToMark, Paste, checked, kept_pastes, kept_uploads, worker
from webapp.desk.uploads import (
    ENCODINGS,
    LARGEST_FORM,
    MOST_PARTS,
    box_text,
    check_escapes,
    earlier_upload,
    how_to_mark,
    is_from_a_course,
    kept_upload,
    marked_course,
    text_given,
    too_many_files,
    upload_too_large,
)
from webapp.export.feedback import PartlyZipped, pages_of, zipped_further
from webapp.games.presenter import Presenter
from webapp.rounds.links import stacked_deal
from webapp.tables.deal import Deal
from webapp.tables.links import linked_deal, path_of, presenter_named
from webapp.web import language
from webapp.web.errors import problem, refusal
from webapp.web.language import _, translated
from webapp.web.params import whole_number
from webapp.web.rendering import as_text, download, wants_fragment
from webapp.web.spreadsheets import WORKBOOK_TYPE, csv_of, workbook_of
from webapp.web.visitors import new_token

blueprint = Blueprint("desk", __name__)

_LARGEST_HANDED_BACK = limits.PASTED_BYTES * 5 // 4
DECKS_PER_PAGE = 50


def desk_page(presenter: Presenter, status: int = 200, **shown: object) -> Response:
    page = render_template(
        "desk/page.html",
        presenter=presenter,
        pack=presenter.game.test_pack,
        seed=secrets.randbelow(LAST_SEED * 9 // 10) + LAST_SEED // 10,
        most_decks=limits.PASTED_DECKS,
        most_bytes=limits.PASTED_BYTES,
        too_large=too_large(),
        **shown,
    )
    return make_response(page, status)


def too_large() -> str:
    return _(
        "That is over %(limit)d MB, the limit for this page. "
        "On the command line, patience judge and patience check take any size.",
        limit=limits.PASTED_BYTES >> 20,
    )


@blueprint.get("/<game>/judge")
def desk(game: str) -> Response:
    presenter = presenter_named(game)
    pack = pack_of(presenter.game) if "pack" in request.args else None
    return desk_page(presenter, typed={"input": presenter.game.format.input(pack)} if pack else {})


@blueprint.post("/<game>/judge")
def submit(game: str) -> Redirect:
    presenter = presenter_named(game)
    request.max_content_length = request.max_form_memory_size = LARGEST_FORM
    request.max_form_parts = MOST_PARTS
    try:
        check_escapes()
        typed = {name: text_given(name) for name in ("input", "output")}
    except RequestEntityTooLarge:
        is_heavy = (request.content_length or 0) > LARGEST_FORM
        refused = upload_too_large() if is_heavy else too_many_files()
        return desk_page(presenter, 413, error=translated(refused.message))
    boxes = {name: box_text(name) for name in typed}
    sent = [one for name in ("output_file", "folder") for one in request.files.getlist(name) if one]
    upload = _upload_to_mark(sent)
    typed["output"] = "" if upload else typed["output"]
    if any(len(text.encode()) > limits.PASTED_BYTES for text in (*typed.values(), *boxes.values())):
        # An upload is still on her disk, and the page would be several times its size.
        kept = {name: text for name, text in boxes.items() if len(text) <= _LARGEST_HANDED_BACK}
        return desk_page(presenter, 413, typed=kept, error=too_large())
    set_aside = {
        name: text
        for name, text in boxes.items()
        if text.strip() and lines_of(text.strip()) != lines_of(typed[name].strip())
    }
    try:
        if upload:
            how = HowToMark() if sent else how_to_mark()
            paste = marked_course(presenter, typed["input"], earlier_upload(upload), how)
        else:
            paste = checked(presenter, typed, bool(sent))
    except InputError as error:
        status, words = refusal(error)
        shown = {"typed": typed, "set_aside": set_aside, "upload": kept_uploads().get(upload)}
        return desk_page(presenter, status, error=words, **shown)
    return keep_and_show(game, replace(paste, set_aside=set_aside))


def _upload_to_mark(sent: list[FileStorage]) -> str:
    """Give the token of a course, new or kept, or nothing if one output is to be checked."""
    if len(sent) > 1 or any(map(is_from_a_course, sent)):
        return kept_upload(sent).token
    is_asked_for = "again" in request.form or "site" in request.form
    has_an_output = sent or (box_text("output").strip() and not is_asked_for)
    return "" if has_an_output else request.form.get("upload", "")


def keep_and_show(game: str, paste: Paste) -> Redirect:
    token = new_token()
    kept_pastes()[game, token] = paste
    return redirect(url_for("desk.results", game=game, token=token, _anchor="report"), 303)


def paste_at(game: str, token: str) -> Paste:
    gone = _("Results are kept for an hour at most. Paste the input at the judge desk again.")
    if not (paste := kept_pastes().get((game, token))):
        abort(
            problem(404, gone)
            if wants_fragment()
            else desk_page(presenter_named(game), 404, error=gone)
        )
    if paste.course:
        paste.course.pick(paste.picks)
    return paste


@blueprint.get("/<game>/judge/<token>")
def results(game: str, token: str) -> Response:
    presenter, paste = presenter_named(game), paste_at(game, token)
    typed, report = paste.typed, paste.report
    outcome = request.args.get("outcome", "")
    listed = [one for one in report.truth if outcome in ("", one.result.outcome)]
    pages = max(1, ceil(len(listed) / DECKS_PER_PAGE))
    page = min(whole_number(request.args.get("page", "")) or 1, pages)
    return desk_page(
        presenter,
        200,
        upload=kept_uploads().get(paste.upload),
        typed=typed,
        set_aside=paste.set_aside,
        report=report,
        token=token,
        **(_marks_shown(paste, paste.course) if paste.course else {}),
        doubt=doubt_about(report.diagnoses or []),
        diagnoses=worth_listing(report.diagnoses or []),
        is_for_other_game=any(note.template == OTHER_GAME.template for note in report.notes),
        output=judge_output(presenter, report),
        counts=Counter(one.result.outcome for one in report.truth),
        listed=listed[(page - 1) * DECKS_PER_PAGE : page * DECKS_PER_PAGE],
        outcome=outcome,
        page=page,
        pages=pages,
        deal_of=lambda deck: Deal(presenter, deck),
    )


def _marks_shown(paste: Paste, course: Course) -> dict[str, object]:
    return {
        "paste": paste,
        "course": course,
        "right": sum(row.review.is_correct for row in course.rows),
        "layout": layout_of(row.student for row in course.rows),
        # The later columns stand under the verdict.
        "headings": headings_of(course)[: 7 if course.is_named else 5],
        "failures": failures(course.rows),
        "sampled": SAMPLED if course.is_sampled else None,
        "in_short": in_short,
        "encodings": ENCODINGS,
    }


def _course_at(game: str, token: str) -> Course:
    return paste_at(game, token).course or abort(404)


def _index_in(things: Sized, number: str) -> int:
    index = (whole_number(number) or 0) - 1
    return index if 0 <= index < len(things) else abort(404)


def _row_at(game: str, token: str, number: str) -> Row:
    rows = _course_at(game, token).rows
    return rows[_index_in(rows, number)]


@blueprint.get("/<game>/judge/<token>/file/<number>")
def one_of_the_marked(game: str, token: str, number: str) -> Redirect:
    row = _row_at(game, token, number)
    text = row.outputs[_index_in(row.outputs, request.args.get("file", "1"))].text
    if text is None:
        abort(404)
    typed = paste_at(game, token).typed | {
        "output": text,
        "student": row.student.name,
        "list": token,
    }
    return keep_and_show(game, checked(presenter_named(game), typed, is_upload=True))


@blueprint.post("/<game>/judge/<token>/file/<number>")
def pick(game: str, token: str, number: str) -> Redirect:
    """Make one of a student's files count, or with none named, take that back."""
    row, file = _row_at(game, token, number), request.form.get("file")
    name = row.outputs[_index_in(row.outputs, file)].name if file else ""
    paste_at(game, token).picks[row.student] = name
    return redirect(url_for("desk.results", game=game, token=token, _anchor=f"row-{number}"), 303)


@blueprint.get("/<game>/judge/<token>/marks.csv")
def marks_as_csv(game: str, token: str) -> Response:
    return download("marks.csv", csv_of(sheet_of(_course_at(game, token), translated)), "text/csv")


@blueprint.get("/<game>/judge/<token>/marks.xlsx")
def marks_as_workbook(game: str, token: str) -> Response:
    sheets = workbook_sheets(_course_at(game, token), translated)
    return download("marks.xlsx", workbook_of(sheets), WORKBOOK_TYPE)


def _zipped_further(game: str, token: str) -> tuple[PartlyZipped, int]:
    """Make the next piece of the feedback. Give all so far, and how many pages it will have."""
    paste, pages = paste_at(game, token), pages_of(_course_at(game, token).rows)
    kind = "no_decks" not in request.args, language.current.get().tag
    wanted = frozenset(paste.picks.items()), *kind
    so_far = paste.feedback.get(wanted, PartlyZipped())
    if so_far.pages < len(pages) or not so_far.data:
        job = zipped_further, presenter_named(game), pages, len(paste.report.truth), *kind, so_far
        paste.feedback[wanted] = so_far = worker().run(*job, most_waiting=limits.WAITING_LARGE_JOBS)
        kept_pastes()[game, token] = paste  # to be weighed again
    return so_far, len(pages)


@blueprint.get("/<game>/judge/<token>/feedback")
def feedback_progress(game: str, token: str) -> str:
    so_far, pages = _zipped_further(game, token)
    asked = {"game": game, "token": token, "no_decks": request.args.get("no_decks")}
    return render_template("desk/zipping.html", done=so_far.pages, pages=pages, asked=asked)


@blueprint.get("/<game>/judge/<token>/feedback.zip")
def feedback(game: str, token: str) -> Response:
    while True:
        so_far, pages = _zipped_further(game, token)
        if so_far.pages == pages:
            return download("feedback.zip", so_far.data, "application/zip")


def judge_output(presenter: Presenter, report: Report) -> str:
    return as_text(presenter.game.format.line(one.number, one.result) for one in report.truth)


@blueprint.get("/<game>/judge/<token>/output.txt")
def output(game: str, token: str) -> Response:
    presenter, report = presenter_named(game), paste_at(game, token).report
    return download(f"{presenter.game.problem}.out", judge_output(presenter, report))


@blueprint.get("/<game>/stack")
def stack(game: str) -> Redirect:
    return redirect(path_of(stacked_deal(presenter_named(game), request.args.get("cards", ""))))


@blueprint.get("/<game>/test-pack.<any(in, out):kind>")
def test_pack(game: str, kind: str) -> Response:
    chosen, typed = presenter_named(game).game, request.args.get("seed", "").strip()
    seed = whole_number(typed) if typed else None
    if typed and (seed is None or seed > LAST_SEED):
        raise InputError("%(text)s is not a whole number of at most 15 digits.", text=quoted(typed))
    decks = pack_of(chosen, seed) or abort(404)
    name = f"{chosen.problem}-test-pack{f'-{seed}' * bool(typed)}.{kind}"
    return download(
        name, chosen.format.input(decks) if kind == "in" else as_text(judge(chosen, decks))
    )


@blueprint.get("/<deal:path>/input.txt")
def export_deck(path: str) -> Response:
    deal = linked_deal(path, request.args)
    if deal.position:
        abort(404, _("A position has no judge input, since a judge always starts from a deck."))
    return download(f"{file_stem(deal)}.in", deal.presenter.game.format.input([deal.deck]))


@blueprint.get("/<deal:path>/trace.txt")
def export_trace(path: str) -> Response:
    deal = linked_deal(path, request.args)
    lines = trace(deal.presenter.game.format, deal.timeline)
    return download(f"{file_stem(deal)}.trace.txt", as_text(lines))


def file_stem(deal: Deal) -> str:
    return f"{deal.presenter.game.problem}-" + (f"deal-{deal.number}" if deal.number else deal.kind)
