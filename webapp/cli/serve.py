"""The command that starts the web app."""

import errno
import re
from pathlib import Path

import click

from webapp.cli.options import BadInput, database_option, default_database

PUBLIC_URL = re.compile(r"https?://[\w.\-\[\]:]+", re.ASCII)


def check_public_url(
    context: click.Context, option: click.Parameter, url: str | None
) -> str | None:
    if url is None:
        return None
    url = url.lower().rstrip("/")
    if not PUBLIC_URL.fullmatch(url):
        raise click.BadParameter(
            "give a scheme and a host with no path, such as https://cards.example"
        )
    return url


@click.command()
@click.option("--host", help="The address to listen on.  [default: 127.0.0.1]")
@click.option("--port", type=click.IntRange(0, 65535), default=8000, show_default=True)
@database_option
@click.option("--lan", is_flag=True, help="Serve the local network, and print its address.")
@click.option("--public-url", callback=check_public_url, help="The address to put in shared links.")
@click.option("--behind-proxy", is_flag=True, help="Trust the X-Forwarded headers of one proxy.")
@click.option(
    "--open", "opens", is_flag=True, help="Open it in the browser, even if it is already running."
)
def serve(
    host: str | None,
    port: int,
    db: Path | None,
    lan: bool,
    public_url: str | None,
    behind_proxy: bool,
    opens: bool,
) -> None:
    """Start the web app."""
    import logging
    import threading
    import webbrowser

    from webapp import server
    from webapp.app import create_app
    from webapp.store.claim import announced, claimed
    from webapp.store.database import WrongDatabaseError
    from webapp.web import addresses
    from webapp.web.settings import Settings

    logging.basicConfig(level=logging.INFO, format="%(asctime)s %(levelname)s %(message)s")
    host = host or ("0.0.0.0" if lan else "127.0.0.1")
    db = db or default_database()
    if opens and (running := _already_running(db)):
        click.echo(f"Patience Table is at {running}")
        webbrowser.open(running)
        return
    try:
        listener = server.listen(host, port)
    except OSError as error:
        if error.errno == errno.EADDRINUSE and (running := _already_running(db)):
            raise BadInput(f"Port {port} is in use. Patience Table is at {running}") from error
        if error.errno == errno.EADDRINUSE:
            raise BadInput(f"Port {port} is in use. Choose another with --port.") from error
        raise BadInput(f"Cannot listen on {host}, port {port}: {error}") from error
    settings = Settings(db, host, listener.getsockname()[1], public_url, behind_proxy)
    try:
        click.get_current_context().with_resource(claimed(db))
        app = create_app(settings)
    except WrongDatabaseError as error:
        raise BadInput(f"{error} It was left as it is. Choose another file with --db.") from error

    here = "127.0.0.1" if host in addresses.EVERY_INTERFACE and ":" not in host else host
    own_url = addresses.url_of(here, settings.port)
    click.get_current_context().with_resource(announced(db, own_url))
    click.echo(f"Patience Table is at {own_url}")
    for url in [public_url] if public_url else addresses.listening_urls(settings):
        click.echo(f"Others can reach it at {url}")
    if lan and not addresses.listening_urls(settings):
        click.echo("This computer is on no network yet, so nobody else can reach it.", err=True)
    click.echo(f"Games are kept in {db}. Press Ctrl-C to stop.", err=True)
    if opens:
        # Some browsers do not return until they are closed.
        threading.Thread(target=webbrowser.open, args=(own_url,), daemon=True).start()
    server.serve(app, listener)


def _already_running(database: Path) -> str | None:
    from webapp.store.claim import address_of, claimed
    from webapp.store.database import WrongDatabaseError

    try:
        with claimed(database):
            return None
    except WrongDatabaseError:
        return address_of(database)
