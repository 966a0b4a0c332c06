import gzip
import shutil
from pathlib import Path

import pytest

from webapp.web import static_files
from webapp.web.joining import Sources


@pytest.fixture
def fetch(app):
    def get(name, **headers):
        link = f"{app.static_url_path}/{name}"
        return app.test_client().get(link, headers=headers, buffered=True)

    return get


@pytest.mark.parametrize(
    ("name", "kind"),
    [
        ("tables/stepping.js", "text/javascript"),
        ("web/site.css", "text/css"),
        ("cards.svg", "image/svg+xml"),
        ("icon.png", "image/png"),
    ],
)
def test_a_file_is_kept_for_a_year_and_has_the_headers_of_a_page(app, fetch, name, kind):
    file, page = fetch(name), app.test_client().get("/")
    assert (file.mimetype, file.cache_control.max_age) == (kind, 365 * 24 * 3600)
    for header in ("Content-Security-Policy", "X-Content-Type-Options", "Referrer-Policy"):
        assert file.headers[header] == page.headers[header]
    assert file.headers["X-Version"] == page.headers["X-Version"]
    assert "Access-Control-Allow-Origin" not in file.headers


def test_no_request_pays_for_compressing_a_file(fetch, monkeypatch):
    monkeypatch.delattr(gzip, "GzipFile")
    monkeypatch.delattr(gzip, "compress")
    sent = fetch("cards.svg", **{"Accept-Encoding": "gzip"})
    assert (sent.content_encoding, "Accept-Encoding" in sent.vary) == ("gzip", True)
    assert gzip.decompress(sent.data) == fetch("cards.svg").data


def test_files_are_served_after_the_system_clears_its_temporary_folder(fetch):
    before = fetch("web/site.css").data
    shutil.rmtree(static_files._folder().name)
    assert fetch("web/site.css").data == before


def test_an_earlier_releases_address_gives_no_file(app):
    answer = app.test_client().get("/static/0123abcd/web/site.css")
    assert (answer.status_code, answer.cache_control.no_store) == (404, True)


def test_a_joined_module_finds_what_it_imports_later(tmp_path):
    for name, text in {
        "web/page.js": "",
        "tables/stage.js": 'export const later = () => import("./what_if.js");\n',
        "classes/follow.js": 'import { later } from "../tables/stage.js";\n',
    }.items():
        Path(tmp_path, name).parent.mkdir()
        Path(tmp_path, name).write_text(text)
    assert 'import("../tables/what_if.js")' in Sources(tmp_path).module("classes/follow.js")
