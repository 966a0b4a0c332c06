"""The recipes of docs/hosting.md, as they are written there. Only paths and ports are changed."""

import json
import re
import shutil
import ssl
import subprocess
from contextlib import ExitStack, contextmanager
from html import unescape
from urllib.error import HTTPError
from urllib.request import HTTPSHandler, Request, build_opener

import pytest

from tests.recipes.shell import bare_environment, clone_in, free_port, play_both_games, run, serving
from tests.servers import ROOT

MANUAL = (ROOT / "docs" / "hosting.md").read_text()
#: What Render and Heroku set, which is meant for gunicorn.
HOSTS_VARIABLES = {"GUNICORN_CMD_ARGS": "--preload --access-logfile -", "WEB_CONCURRENCY": "3"}


class Machine:
    """A folder that stands for a server's disk."""

    def __init__(self, folder):
        self.folder, self.clone = folder, clone_in(folder)
        for name in ("var/backups", "var/lib/patience", "var/cache/patience", "etc/ssl"):
            (folder / name).mkdir(parents=True)

    def recipe(self, heading, number=0):
        section = MANUAL.partition(f"# {heading}\n")[2]
        block = re.findall(r"```\w+\n(.*?)```", section, re.DOTALL)[number]
        block = re.sub(r"/(opt|var|etc)/", rf"{self.folder}/\1/", block)
        return block.replace("\\\n", "").splitlines()

    def run(self, lines):
        run("\n".join(lines), self.clone, bare_environment(self.folder))

    def serving(self, command, port=None, **variables):
        port = port or free_port()
        environment = bare_environment(self.folder, PORT=port, **variables)
        return serving(command, port, self.folder, environment)

    def service(self, port=None):
        unit = dict(line.split("=", 1) for line in self.recipe("systemd") if "=" in line)
        return self.serving(unit["ExecStart"], port, **dict([unit["Environment"].split("=")]))

    @contextmanager
    def nginx(self, site, port):
        kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        temporary = "".join(f"{kind}_temp_path {self.folder}/{kind};" for kind in kinds)
        settings = self.folder / "nginx.conf"
        settings.write_text(
            f"daemon off; master_process off; pid {self.folder}/nginx.pid; events {{}}"
            f"http {{ access_log off; {temporary} {site} }}"
        )
        with self.serving(f"nginx -e stderr -c {settings}", port):
            yield


@pytest.fixture(scope="module")
def machine(tmp_path_factory):
    machine = Machine(tmp_path_factory.mktemp("machine"))
    machine.run(machine.recipe("On a small server")[:-1])
    return machine


def test_a_small_server(machine):
    with machine.serving(machine.recipe("On a small server")[-1]) as url:
        play_both_games(url)


def test_a_hosting_company(machine):
    (command,) = machine.recipe("At a hosting company")
    scripts = machine.folder / "opt/patience/bin"
    with machine.serving(command, python=scripts, **HOSTS_VARIABLES) as url:
        behind = {"X-Forwarded-Proto": "https", "Host": "cards.example"}
        page = play_both_games(url).open(Request(url, headers=behind)).read()
        assert b'content="https://cards.example/' in page


def in_this_nginxs_words(site):
    said = subprocess.run(["nginx", "-v"], capture_output=True, text=True).stderr
    if tuple(map(int, re.findall(r"\d+", said)[:3])) >= (1, 25, 1):
        return site
    return site.replace("http2 on;", "").replace("443 ssl;", "443 ssl http2;")


@contextmanager
def school_nginx(machine, inner):
    """Run the manual's nginx before a server, and give its address and a handler that trusts it."""
    keys = machine.folder / "etc/ssl/cards.example"
    names = "-subj /CN=cards.example -addext subjectAltName=IP:127.0.0.1"
    files = f"-keyout {keys}.key -out {keys}.pem"
    machine.run([f"openssl req -x509 -nodes -newkey rsa {names} {files}"])
    trusting = HTTPSHandler(context=ssl.create_default_context(cafile=f"{keys}.pem"))
    site, port = in_this_nginxs_words("\n".join(machine.recipe("nginx"))), free_port()
    site = site.replace("443", f"127.0.0.1:{port}", 1).replace("http://127.0.0.1:8000", inner)
    with machine.nginx(site, port):
        yield f"https://127.0.0.1:{port}", trusting


def test_nginx_keeps_runs_but_nothing_private_and_nothing_from_an_earlier_release(machine):
    def first_run(browser, url):
        page = browser.open(f"{url}/10-20-30/deal/7").read().decode()
        runs = unescape(re.findall('data-runs="(.*?)"', page)[0])
        return f"{url}{runs}&link=/10-20-30/deal/7&following=next&steps=8"

    port = free_port()
    (template,) = (machine.folder / "opt/patience").rglob("templates/watching/stage.html")
    with ExitStack() as stack:
        with machine.service(port) as inner:
            url, trusting = stack.enter_context(school_nginx(machine, inner))
            owner, stranger = play_both_games(url, trusting), build_opener(trusting)
            room = owner.open(f"{url}/class", b"link=/10-20-30/deal/1").url.partition("#")[0]
            private = [f"{url}/", f"{url}/games", room, f"{url}/10-20-30/deal/7"]
            for link in private:
                owner.open(link).close()
            old_run = first_run(owner, url)
            steps = owner.open(old_run).read()
        # With the app stopped, only what nginx has kept can be had.
        kept = stranger.open(old_run)
        assert (kept.read(), kept.headers["Set-Cookie"]) == (steps, None)
        for link in private:
            with pytest.raises(HTTPError, match="502"):
                stranger.open(link)
        template.write_text(template.read_text() + "{% block above %}<p>Upgraded</p>{% endblock %}")
        with machine.service(port):
            assert b"Upgraded" in stranger.open(first_run(stranger, url)).read()


def test_a_school_with_systemds_command_and_nginx(machine):
    with machine.service() as inner, school_nginx(machine, inner) as (url, trusting):
        teacher = play_both_games(url, trusting)
        room = teacher.open(f"{url}/class", b"link=/10-20-30/deal/1").url.partition("#")[0]
        with teacher.open(room.replace("/class/", "/join/") + "/events", timeout=9) as events:
            teacher.open(f"{room}?step=7", b"").close()
            assert any(rb"data-step=\"7\"" in line for line in events)


def test_nginx_left_to_its_defaults(machine):
    port = free_port()
    with machine.serving(machine.recipe("On a small server")[-1]) as inner:
        site = f"server {{ listen 127.0.0.1:{port}; location / {{ proxy_pass {inner}; }} }}"
        with machine.nginx(site, port):
            browser = play_both_games(url := f"http://127.0.0.1:{port}")
            browser.addheaders = [("Origin", "http://cards.example")]
            browser.open(Request(f"{url}/before-a-form", b"", {"HX-Request": "true"})).close()
            assert "/class/" in browser.open(f"{url}/class", b"link=/10-20-30/deal/1").url
            browser.addheaders = []
            with pytest.raises(HTTPError, match="403"):
                browser.open(f"{url}/network?open=0", b"")


def test_backup_and_restore(machine):
    command = machine.recipe("On a small server")[-1]
    database = machine.folder / "var/lib/patience/games.sqlite3"

    def count_games(browser, url):
        return browser.open(url).read().count(b"Go on playing")

    with machine.serving(command, PATIENCE_DB=database) as url:
        browser = play_both_games(url)
        machine.run(machine.recipe("Backup and upgrade"))
        browser.open(f"{url}/10-20-30/deal/2/play", f"ticket={2:032}&revision=0&move=deal".encode())
        assert count_games(browser, url) == 3
    machine.run(line for line in machine.recipe("Backup and upgrade", 1) if "systemctl" not in line)
    with machine.serving(command, PATIENCE_DB=database) as url:
        assert count_games(browser, url) == 2


def test_gunicorn(tmp_path):
    machine = Machine(tmp_path)
    *installing, command = machine.recipe("With gunicorn")
    machine.run([*machine.recipe("On a small server")[:-1], *installing])
    with machine.serving(command) as url:
        play_both_games(url)


def test_the_dockerfiles_commands(tmp_path):
    """With no engine, on the files that .dockerignore lets through, and with a folder for /data."""
    machine, wanted = Machine(tmp_path), (ROOT / ".dockerignore").read_text().split()
    for path in machine.clone.iterdir():
        if f"!{path.name}" not in wanted:
            shutil.rmtree(path) if path.is_dir() else path.unlink()
    lines = reversed((ROOT / "Dockerfile").read_text().splitlines())
    first = dict(line.split(" ", 1) for line in lines)
    machine.run([f"python3 -m venv {tmp_path}/image", f"{tmp_path}/image/bin/{first['RUN']}"])
    settings = first["ENV"].replace(first["VOLUME"], str(tmp_path / "volume"))
    variables = dict(pair.split("=") for pair in settings.split())
    command = " ".join(json.loads(first["CMD"]))
    with machine.serving(command, python=tmp_path / "image/bin", **variables) as url:
        play_both_games(url)
    assert ((tmp_path / "volume/patience.sqlite3").exists(), first["USER"]) == (True, "patience")
