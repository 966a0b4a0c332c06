"""A tunnel on the same computer, by the headers that each kind sends on to us."""

import pytest

from tests.visitor import Visitor

PUBLIC, HERE = "cards.tunnel.example", "localhost:8000"
FORWARDED = {"X-Forwarded-For": "203.0.113.7", "X-Forwarded-Proto": "https"}
CLOUDFLARE = FORWARDED | {"Cf-Connecting-Ip": "203.0.113.7"}
TUNNELS = {
    "cloudflared": CLOUDFLARE | {"Host": PUBLIC},
    "cloudflared --http-host-header": CLOUDFLARE | {"Host": HERE, "X-Forwarded-Host": PUBLIC},
    "ngrok, or tailscale funnel": FORWARDED | {"Host": PUBLIC, "X-Forwarded-Host": PUBLIC},
    "ngrok --host-header=rewrite": FORWARDED | {"Host": HERE, "X-Forwarded-Host": PUBLIC},
}
#: Only the browser knows the address of one that rewrites Host and adds nothing.
SILENT = {"Host": HERE, "HX-Current-URL": f"https://{PUBLIC}/10-20-30/deal/1"}
SHARE = "/share?link=/10-20-30/deal/1"


@pytest.mark.parametrize("headers", TUNNELS.values(), ids=TUNNELS)
def test_previews_have_the_public_address(visitor, headers):
    page = visitor.open("/10-20-30/deal/1", headers=headers)
    for name in ("og:url", "og:image"):
        assert page.one(f"[property='{name}']")["content"].startswith(f"https://{PUBLIC}/10-20-30/")


@pytest.mark.parametrize("headers", [*TUNNELS.values(), SILENT], ids=[*TUNNELS, "silent"])
def test_so_do_links_and_embeds_and_its_visitor_cannot_open_the_network(visitor, site, headers):
    site.listen_on = pytest.fail
    share = visitor.open(SHARE, headers=headers)
    assert share.one("#share-link")["value"].startswith(f"https://{PUBLIC}/10-20-30/deal/1")
    assert f'src="https://{PUBLIC}/' in share.one("#embed-code")["value"]
    assert (len(share.all(".qr-code")), "this computer" in share.text()) == (1, False)
    assert "Let other devices join" not in share.text()
    assert visitor.client.post("/network?open=1", headers=headers).status_code == 403


def test_its_visitor_cannot_choose_the_address_that_is_counted(visitor, site):
    form = {"link": "/10-20-30/deal/1"}
    visitor.client.post("/class", data=form, headers=TUNNELS["cloudflared"])
    assert list(site.new_games.counts) == ["127.0.0.1"]


def test_another_computer_is_not_believed(app):
    headers = {"Host": "192.0.2.1:8000", "X-Forwarded-Host": PUBLIC}
    assert PUBLIC not in Visitor(app, "192.0.2.9").open("/", headers=headers).html


@pytest.mark.parametrize("peer", ["127.0.0.1", "172.17.0.1"], ids=["here", "container"])
def test_a_link_that_opens_only_here_says_how_to_get_one_that_travels(make_app, peer):
    app = make_app(host="127.0.0.1" if peer == "127.0.0.1" else "0.0.0.0")
    share = Visitor(app, peer).open(SHARE, headers={"Host": HERE})
    assert f"cloudflared tunnel --url http://{HERE} " in share.text("#how-to-travel")


def test_a_link_for_the_room_says_that_it_goes_no_further(app):
    share = Visitor(app, "192.168.1.9").open(SHARE, headers={"Host": "192.168.1.2:8000"})
    assert "on this network only" in share.text("#how-to-travel")
    assert "--url http://127.0.0.1:8000 " in share.text("#how-to-travel")


@pytest.mark.parametrize(
    ("headers", "hosts"), [({"Host": HERE}, ["127.0.0.1"]), (TUNNELS["cloudflared"], [])]
)
def test_only_a_class_finished_at_this_computer_shuts_the_network(make_app, headers, hosts):
    teacher, moved_to = Visitor(app := make_app(host="0.0.0.0")), []
    site = app.extensions["site"]
    site.listen_on, site.was_opened_by_button = moved_to.append, True
    assert (
        teacher.client.post(
            teacher.client.post(
                "/class", data={"link": "/10-20-30/deal/1"}, headers=headers
            ).location.replace("#invite", "/finish"),
            headers=headers,
        ).status_code
        == 303
    )
    assert moved_to == hosts
