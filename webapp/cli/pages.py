"""Drawing the site's pages with no server."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

import click

from webapp.cli.options import BadInput

language_option = click.option(
    "--language", default="en", show_default=True, help="The language of the pages, such as zh."
)


@contextmanager
def drawing_pages(language_tag: str) -> Iterator[None]:
    from werkzeug.exceptions import HTTPException

    from webapp.app import create_app
    from webapp.web import language
    from webapp.web.settings import Settings

    spoken = language.favourite(language_tag)
    if not language_tag.lower().startswith(spoken.locale.language):
        raise BadInput(f"The languages are {' and '.join(language.LANGUAGES)}.")
    app = create_app(Settings(Path(":memory:")))
    with closing(app.extensions["site"]), app.test_request_context(), language.speaking(spoken):
        try:
            yield
        except HTTPException as error:
            raise BadInput(str(error.description)) from error
