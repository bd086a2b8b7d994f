import os
import shutil
from pathlib import Path

import pytest

from bot.settings import sqlite_url
from ingest.sources.forges.github.endpoints import endpoints_of
from storage.copying import copy_store
from storage.database import Database
from tests.support import repos, sample_code
from tests.support import shop as sample_shop
from tests.support.forges import organization
from tests.support.forges.gitea import Gitea
from tests.support.forges.github import FakeGitHub
from tests.support.forges.schema import ENTERPRISE_SERVER, GITHUB_COM
from tests.support.postgres import Postgres, create_database, drop_database
from tests.support.slack.server import FakeSlack
from tests.support.world import Clock, World

SHARED = Path(__file__).parents[2] / "shared"


def pytest_addoption(parser):
    parser.addoption(
        "--postgres", action="store_true", help="also run the tests marked `both_databases` on PostgreSQL"
    )
    parser.addoption("--only-postgres", action="store_true", help="give every test a store on PostgreSQL")
    parser.addoption("--slow", action="store_true", help="also run the tests marked `slow`")
    parser.addoption("--require-peers", action="store_true", help="fail without Gitea or GitHub's schema")


def pytest_collection_modifyitems(config, items):
    if not config.getoption("slow"):
        items[:] = [item for item in items if not item.get_closest_marker("slow")]
    # The slow ones start first, so that no core waits for them at the end.
    items.sort(key=lambda item: not item.get_closest_marker("slow"))


def pytest_generate_tests(metafunc):
    if "database_kind" not in metafunc.fixturenames:
        return
    if metafunc.config.getoption("only_postgres"):
        metafunc.parametrize("database_kind", ["postgres"])
    elif metafunc.config.getoption("postgres") and metafunc.definition.get_closest_marker("both_databases"):
        metafunc.parametrize("database_kind", ["sqlite", "postgres"])


@pytest.fixture(autouse=True)
def _own_settings(monkeypatch):
    """A developer's settings and proxy must not reach a test."""
    for name in list(os.environ):
        if name.startswith(("WHOWORKED_", "SLACK_")) or name.lower().endswith("_proxy"):
            monkeypatch.delenv(name)


@pytest.fixture(scope="session")
def postgres():
    with Postgres("fsync=off", "full_page_writes=off") as server:
        yield server


@pytest.fixture
def database_kind():
    return "sqlite"


@pytest.fixture(scope="session")
def migrated_sqlite(tmp_path_factory):
    file = tmp_path_factory.mktemp("migrated") / "whoworked.db"
    Database(sqlite_url(file)).close()
    return file


@pytest.fixture(scope="session")
def migrated_postgres(postgres):
    url = create_database(postgres.url)
    Database(url).close()
    return url


@pytest.fixture
def new_database_url(request, database_kind, tmp_path):
    """Where no store has been made yet."""
    if database_kind == "sqlite":
        return f"sqlite:///{tmp_path}/data/whoworked.db"
    return _database_on_postgres(request)


@pytest.fixture
def database_url(request, database_kind, tmp_path):
    """An empty store. It is a copy, since running the migrations takes longer than most tests."""
    if database_kind == "postgres":
        return _database_on_postgres(request, copy_of=request.getfixturevalue("migrated_postgres"))
    (tmp_path / "data").mkdir(mode=0o700)
    return f"sqlite:///{shutil.copy(request.getfixturevalue('migrated_sqlite'), tmp_path / 'data')}"


def _database_on_postgres(request, copy_of=None):
    server_url = request.getfixturevalue("postgres").url
    url = create_database(server_url, copy_of)
    request.addfinalizer(lambda: drop_database(server_url, url))
    return url


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
def world(tmp_path, database_url, clock):
    """Without Slack."""
    world = World(tmp_path, database_url, clock)
    yield world
    world.close()


@pytest.fixture
def slack(clock):
    slack = FakeSlack(clock)
    for user_id, email in (
        ("U1", None),
        ("UADMIN", None),
        ("UADA", "Ada@acme.example"),
        ("UBRUNO", "bruno@acme.example"),
    ):
        slack.add_user(user_id, email)
    slack.add_user("UOWNER", is_owner=True)
    slack.add_user("UGUEST", is_restricted=True)
    slack.add_user("UFOREIGN", team_id="T2", is_admin=True)
    for channel_id in ("C1", "C2"):
        slack.add_channel(channel_id)
    slack.add_channel("CSHARED", is_ext_shared=True)
    yield slack
    slack.close()
    assert slack.violations == []


@pytest.fixture
def bot(tmp_path, database_url, clock, slack):
    """With Slack."""
    world = World(tmp_path, database_url, clock, slack)
    yield world
    world.close()


@pytest.fixture
def repo(tmp_path):
    return repos.Repo(tmp_path / "app", origin="https://github.example.com/acme/app.git")


@pytest.fixture
def rocket(tmp_path):
    return repos.rocket(tmp_path / "rocket")


@pytest.fixture
def harbor(tmp_path):
    return sample_code.harbor(tmp_path / "harbor")


@pytest.fixture
def shop(tmp_path):
    return sample_shop.shop(tmp_path / "shop")


def _lacking(request, reason):
    (pytest.fail if request.config.getoption("require_peers") else pytest.skip)(reason)


@pytest.fixture(scope="session")
def github_server(request, tmp_path_factory):
    if not (GITHUB_COM.is_file() and ENTERPRISE_SERVER.is_file()):
        _lacking(request, "GitHub's schemas are absent: ./run test fetches them if npm is installed")
    with FakeGitHub(tmp_path_factory.mktemp("github")) as server:
        yield server


@pytest.fixture
def github(github_server, tmp_path, monkeypatch):
    monkeypatch.setattr("ingest.sources.forges.http._FIRST_WAIT", 0.001)
    github_server.reset(tmp_path / "github")
    return github_server


@pytest.fixture
def as_github_com(github, monkeypatch):
    """The client would go by the address, which here is always on loopback."""
    github.edition, cloud = GITHUB_COM, endpoints_of("https://github.com")._replace(api_url=f"{github.url}/")
    monkeypatch.setattr("ingest.sources.forges.github.endpoints.endpoints_of", lambda _: cloud)


@pytest.fixture(params=["github.com", "Enterprise Server"])
def each_edition(request):
    if request.param == "github.com":
        request.getfixturevalue("as_github_com")


@pytest.fixture
def acme(github):
    return organization.acme(github)


@pytest.fixture(scope="session")
def connected_data(github_server, tmp_path_factory):
    """A data folder whose store has that organization connected."""
    folder = tmp_path_factory.mktemp("company")
    github_server.reset(folder / "github")
    settings = organization.acme(github_server).settings
    world = World(folder, sqlite_url(folder / "data/whoworked.db"), Clock(), **settings)
    assert world.ask("/contributor-admin connect github acme").status == "ok"
    world.close()
    return folder / "data"


@pytest.fixture
def company(connected_data, bot, acme):
    """The bot, with that organization connected."""
    connected = bot.another_copy(**acme.settings)
    shutil.copytree(connected_data / "clones", bot.folder / "data/clones")
    original = Database(sqlite_url(connected_data / "whoworked.db"))
    copy_store(original, connected.database, lambda _: None)
    original.close()
    connected.work()
    return connected


@pytest.fixture(scope="session")
def gitea(request):
    if not shutil.which("gitea"):
        _lacking(request, "Gitea is not installed")
    with Gitea() as server:
        yield server


@pytest.fixture
def shared_pages():
    if not (SHARED / "pages").is_dir():
        pytest.skip("the five real pages are not beside this checkout")
    return SHARED / "pages"
