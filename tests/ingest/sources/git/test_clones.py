import base64
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest

from tests.support.repos import ADA

TOKEN = "invented-s3cret"


class _Private(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass

    def do_GET(self):
        if "stall" in self.path:
            self.server.done.wait()
        elif self.path.startswith(("/acme/rocket/", "/acme/old.git/")):
            self.send_response(301)
            self.send_header("Location", "/acme/rocket.git/info/refs?service=git-upload-pack")
            self.end_headers()
        elif self.server.is_public or (
            self.headers.get("Authorization") == "Basic " + base64.b64encode(f"me:{TOKEN}".encode()).decode()
        ):
            super().do_GET()
        else:
            self.send_response(401)
            self.send_header("WWW-Authenticate", "Basic")
            self.end_headers()


@pytest.fixture
def host(request, tmp_path, rocket, monkeypatch):
    """Serves acme/rocket on loopback to those who have the token."""
    rocket.git("clone", "-q", "--bare", ".", tmp_path / "served/acme/rocket.git")
    rocket.git("-C", tmp_path / "served/acme/rocket.git", "update-server-info")
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", str(tmp_path / "gitconfig"))
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(_Private, directory=tmp_path / "served")) as server:
        server.done, server.is_public = threading.Event(), getattr(request, "param", None) == "public"
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield f"127.0.0.1:{server.server_port}"
        server.done.set()
        server.shutdown()


def test_a_url_is_cloned_and_only_what_is_new_is_read(world, rocket):
    assert world.ingest(f"file://{rocket}").commits == 8
    rocket.commit(ADA, "2025-06-01")
    assert world.ingest().commits == 1
    assert world.ask("/who-worked-on rocket v1.0..v1.1").total_commits == 2
    world.ask("/contributor-admin remove rocket confirm")
    assert (world.export(), list((world.folder / "data/clones").iterdir())) == ([], [])


def test_a_refusing_remote_fails_by_cause_and_the_next_source_is_read(world, host, rocket):
    report = world.ingest(f"http://{host}/acme/rocket.git", rocket)
    assert "authentication failed" in report.failed[0].cause
    assert report.commits == 8


def test_the_users_credential_helper_is_used(world, host):
    world.write(
        "gitconfig", f'[credential]\nhelper = "!f() {{ echo username=me; echo password={TOKEN}; }}; f"\n'
    )
    assert world.ingest(f"http://{host}/acme/rocket.git").ok
    assert world.ask("/who-worked-on acme/rocket").total_commits == 7


@pytest.mark.parametrize("path", ["acme/rocket.git", "acme/absent.git"])
def test_a_token_in_a_url_is_used_once_and_shows_nowhere(world, host, path):
    report = world.ingest(f"http://me:{TOKEN}@{host}/{path}")
    assert report.commits == (8 if "rocket" in path else 0)
    assert TOKEN not in report.model_dump_json() + world.ask("/contributor-admin sources").text
    for file in (world.folder / "data").rglob("*"):
        assert TOKEN not in file.name
        assert file.is_dir() or TOKEN.encode() not in file.read_bytes()


def test_a_failed_fetch_leaves_the_earlier_state(world, host):
    world.ingest(f"http://me:{TOKEN}@{host}/acme/rocket.git")
    before = world.export()
    assert not world.ingest().ok
    assert world.export() == before


def test_git_has_a_time_limit(world, host):
    report = world.another_copy(WHOWORKED_GIT_TIMEOUT="1").ingest(f"http://{host}/stall.git")
    assert "gave up after 1 s" in report.failed[0].cause


@pytest.mark.parametrize(
    "address",
    [
        "ext::sh -c 'touch ran'",
        "--upload-pack=touch ran",
        "ssh://-oProxyCommand=touch%20ran/x",
        "ftp://127.0.0.1/x",
    ],
)
def test_an_address_is_never_a_command(world, monkeypatch, address):
    monkeypatch.chdir(world.folder)
    assert world.ingest(address).failed
    assert not (world.folder / "ran").exists()


@pytest.mark.parametrize("host", ["public"], indirect=True)
@pytest.mark.parametrize(
    ("path", "outcome"),
    [
        ("rocket", "Read 8 commits"),
        ("rocket/-/tree/main", "Read 8 commits"),
        ("old.git", "it has moved"),
        ("old", "not found"),
    ],
)
def test_a_browser_address_from_slack_needs_and_follows_no_redirect(bot, host, path, outcome):
    bot.write("gitconfig", f'[http "http://{host}"]\nfollowRedirects = true\n')
    allowing = bot.another_copy(WHOWORKED_GIT_HOSTS="127.0.0.1")
    label = f"{host}/acme/{path}"
    reply = allowing.members.command(f"/contributor-admin add <http://{label}|{label}>", "UADMIN")
    allowing.work()
    assert outcome in reply.later()[0].text
