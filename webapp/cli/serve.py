"""The command that starts the web app."""

import errno
import threading
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

import click

from webapp.cli.options import BadInput, database_option
from webapp.store.claim import address_of, announced, claimed
from webapp.store.database import WrongDatabaseError
from webapp.web.settings import ORIGIN, Settings

_TYPED = click.core.ParameterSource.COMMANDLINE
_option = partial(click.option, show_envvar=True)


def check_public_url(
    context: click.Context, option: click.Parameter, url: str | None
) -> str | None:
    if url is None:
        return None
    url = url.lower().rstrip("/")
    if not ORIGIN.fullmatch(url):
        raise click.BadParameter(
            "give a scheme and a host with no path, such as https://cards.example"
        )
    return url


@click.command(context_settings={"auto_envvar_prefix": "PATIENCE"})
@_option("--host", help="The address to listen on.  [default: 127.0.0.1]")
@_option(
    "--port",
    type=click.IntRange(0, 65535),
    default=8000,
    show_default=True,
    envvar=["PATIENCE_PORT", "PORT"],
)
@database_option
@_option("--lan", is_flag=True, help="Serve the local network, and print its address.")
@_option("--public-url", callback=check_public_url, help="The address to put in shared links.")
@_option("--behind-proxy", is_flag=True, help="Trust the X-Forwarded headers of one proxy.")
@_option("--open", is_flag=True, help="Open it in the browser, even if it is already running.")
@click.pass_context
def serve(context: click.Context, /, **_settings: Any) -> None:
    """Start the web app."""
    import webbrowser

    from webapp import server
    from webapp.app import create_app
    from webapp.log import log_in_background
    from webapp.web import addresses

    log_in_background()
    settings = settings_of(context)
    db, host, port = settings.database, settings.host, settings.port
    opens = context.params["open"]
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
    settings = replace(settings, port=listener.getsockname()[1])
    try:
        context.with_resource(claimed(db))
        app = create_app(settings)
    except WrongDatabaseError as error:
        raise BadInput(f"{error} It was left as it is. Choose another file with --db.") from error

    here = "127.0.0.1" if host in addresses.EVERY_INTERFACE and ":" not in host else host
    own_url = addresses.url_of(here, settings.port)
    context.with_resource(announced(db, own_url))
    click.echo(f"Patience Table is at {own_url}")
    for url in [settings.public_url] if settings.public_url else addresses.listening_urls(settings):
        click.echo(f"Others can reach it at {url}")
    if host in addresses.EVERY_INTERFACE and not addresses.listening_urls(settings):
        click.echo("This computer is on no network yet, so nobody else can reach it.", err=True)
    click.echo(f"Games are kept in {db}. Press Ctrl-C to stop.", err=True)
    if opens:
        # Some browsers do not return until they are closed.
        threading.Thread(target=webbrowser.open, args=(own_url,), daemon=True).start()
    server.serve(app, listener)


def settings_of(context: click.Context) -> Settings:
    given = context.params
    typed = {name for name in given if context.get_parameter_source(name) is _TYPED}
    host = None if "lan" in typed and "host" not in typed else given["host"]
    return Settings(
        given["db"],
        host or ("0.0.0.0" if given["lan"] else "127.0.0.1"),
        *(given[name] for name in ("port", "public_url", "behind_proxy")),
    )


def settings_from_environment() -> Settings:
    return settings_of(serve.make_context("serve", []))


def _already_running(database: Path) -> str | None:
    try:
        with claimed(database):
            return None
    except WrongDatabaseError:
        return address_of(database)
