"""Keeps a small store of today's format, with every table in use, for later versions to open.

    python -m tools.freeze_format

Run it once for each new migration. It never replaces the store of a format that has one.
"""

import json
import re
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

from sqlalchemy import func, select

from storage.database import SCHEMA_REVISION
from storage.forges.sign_ins import SignIn, save_sign_in
from storage.summaries import save_summary
from storage.tables import metadata
from storage.tokens import Token, add_token, digest_of
from storage.work.leases import Lease
from tests.support import repos
from tests.support.forges.github import FakeGitHub
from tests.support.forges.model import Team
from tests.support.forges.organization import merged
from tests.support.pages import page
from tests.support.slack.server import FakeSlack
from tests.support.world import Clock, World

FORMATS = Path(__file__).parents[1] / "tests/storage/formats"
_PLACE = "/srv/sources"
_QUESTIONS = (
    "/who-worked-on rocket",
    "/who-worked-on rocket engine/pump.c",
    "/who-worked-on rocket v1.0..v1.1",
    "/who-knows cavitation",
    "/who-knows antenna",
    "/contributor zq",
    "/contributor team optics",
    "/who-knows sharper pictures",
    "/who-knows VPN",
)


def _invent_organization(github: FakeGitHub) -> None:
    ada = github.user("aquill", "Ada Quill", verified=("ada@acme.example",))
    ravi = github.user("rmenon", "Ravi Menon", verified=("ravi@acme.example",))
    orbit, probe = (
        github.organization("orbit", [ada, ravi], [Team("optics", [ravi])]),
        repos.Repo(github.folder),
    )
    focused = probe.commit(repos.ADA, "2025-05-02", "Focus the lens", "lens.c")
    repository = github.repository(orbit, "probe", probe, "PRIVATE", [ravi])
    merged(repository, 1, "Sharper pictures", ada, [focused], [ravi])


def _use_every_table(bot: World) -> None:
    rocket = repos.rocket(bot.folder / "rocket")
    rocket.commit("zq <zq@home.example>", "2025-05-21", f"Tune the pump\n\nCo-authored-by: {repos.CHIARA}")
    for number in (1, 2):
        rocket.commit(f"Eve Marsh <{number}+eve{number}@users.noreply.github.com>", "2025-05-22")
    months = {"2025-05": (3, 1, "Added antenna tracking.")}
    undone = rocket.commit(repos.CHIARA, "2025-05-23", "Add a siren", {"siren.c": "x"})
    rocket.commit(
        repos.CHIARA,
        "2025-05-23",
        f"Add a horn\n\nIt warns.\n\nReviewed-by: {repos.ADA}",
        {"horn.py": 'def sound_horn():\n    fail("the horn is stuck")\n'},
    )
    rocket.commit(
        repos.CHIARA,
        "2025-05-24",
        f'Revert "Add a siren"\n\nThis reverts commit {undone}.',
        {"siren.c": None},
    )
    news = {"CHANGELOG.md": "## 1.1\n\n### Fixed\n\n- The pump no longer cavitates\n"}
    rocket.commit(repos.CHIARA, "2025-05-24", "Develop (#6)\n\n* Write the news", news)
    rocket.git("checkout", "-qb", "side")
    rocket.commit(repos.CHIARA, "2025-05-24", "Polish the horn", "polish.c")
    rocket.git("checkout", "-q", "main")
    rocket.git("merge", "-q", "--no-ff", "-m", "Merge pull request #7 from acme/side\n\nShine", "side")
    bot.clock.set("2025-05-25")
    bot.ingest(rocket, bot.write("gwen.txt", page("Gwen Ashgrove", "acme/station", months)))
    bot.ask("/contributor-admin connect github orbit")
    bot.work()
    for action in (
        "account <@U1> rmenon",
        "allow <#C1> orbit/probe",
        "restrict acme/station <@U1> <@UADMIN>",
    ):
        bot.ask(f"/contributor-admin {action}")
    vault = repos.Repo(bot.folder / "vault")
    vault.commit(repos.ADA, "2024-01-05", "Lock the vault", "lock.c")
    bot.ingest(vault)
    bot.ask("/contributor-admin restrict vault <@UADMIN>")
    bot.members.command("/contributor-digest subscribe acme/*")
    for action in ("away until 2026-01-10", "report-question siren", "was-helpful siren"):
        bot.members.command(f"/contributor {action}")
    bot.ask("/contributor-admin assign VPN to Ada Quill")
    bot.members.command("/contributor opt-out", "UBRUNO")
    for action in ("merge Ada Quill and zq", "forget Dmitri Vale confirm", "allow <#CSHARED>"):
        bot.members.command(f"/contributor-admin {action}", "UADMIN")
    bot.clock.set("2025-06-01T09:00")
    bot.work()
    bot.slack.fail("chat.postMessage", 500)
    bot.members.mention("help")
    bot.members.command("/contributor link Gwen Ashgrove")
    bot.members.command("/contributor-admin reingest", "UADMIN")
    Lease(bot.database, "job 0", bot.clock).acquire()
    with bot.database.write() as connection:
        save_sign_in(connection, SignIn("U1", "invented", 5, bot.clock() + 5, bot.clock() + 900, None))
        save_summary(connection, "0" * 64, 1, "stand-in", "Added a horn.")
        add_token(connection, Token("ci", digest_of("invented"), None, bot.clock()))
        connection.exec_driver_sql("UPDATE leases SET holder = 'elsewhere 1 0'")
        connection.exec_driver_sql("UPDATE audit SET actor = 'UADMIN'")


def _dump(file: Path) -> str:
    """As text, so that it can be read. The search tables' inner tables follow from their rows."""
    with closing(sqlite3.connect(file)) as store:
        schema = store.execute(
            "SELECT type, name, sql FROM sqlite_master WHERE sql NOT NULL AND name NOT LIKE "
            "'%search\\_%' ESCAPE '\\'"
        ).fetchall()
        lines = [" ".join(sql.split()) + ";" for _, _, sql in schema]
        for name in (name for kind, name, _ in schema if kind == "table"):
            columns = (["rowid"] if name.endswith("_search") else []) + [
                f'"{row[1]}"' for row in store.execute(f"PRAGMA table_info({name})")
            ]
            values = store.execute(
                f"SELECT {', '.join(f'quote({column})' for column in columns)} FROM {name}"
            )
            lines += [
                f"INSERT INTO {name} ({', '.join(columns)}) VALUES ({', '.join(row)});" for row in values
            ]
    return "-- Everybody here is invented.\n" + "\n".join(lines) + "\n"


def main() -> None:
    target = FORMATS / f"{SCHEMA_REVISION}.sql"
    if target.exists():
        raise SystemExit(f"{target} exists. A released format is never written again.")
    with tempfile.TemporaryDirectory() as name, FakeGitHub(Path(name) / "probe") as github:
        clock, folder = Clock(), Path(name)
        slack = FakeSlack(clock)
        slack.add_channel("C1")
        for user_id, email in (("U1", None), ("UADMIN", None), ("UBRUNO", "bruno@acme.example")):
            slack.add_user(user_id, email)
        _invent_organization(github)
        bot = World(folder, f"sqlite:///{folder}/store.db", clock, slack, **github.settings)
        _use_every_table(bot)
        with bot.database.read() as connection:
            rows = {
                table.name: connection.scalar(select(func.count()).select_from(table))
                for table in metadata.sorted_tables
            }
        answers = {question: bot.ask(question).names for question in _QUESTIONS}
        expected = {
            "rows": rows,
            "answers": answers,
            "commits": {each["name"]: each["commits"] for each in bot.export()},
        }
        dump = _dump(folder / "store.db").replace(name, _PLACE)
        target.write_text(re.sub(r"127\.0\.0\.1:\d+", "127.0.0.1:9", dump), encoding="utf-8")
        target.with_suffix(".json").write_text(json.dumps(expected, indent=1) + "\n", encoding="utf-8")
        slack.close()


if __name__ == "__main__":
    main()
