import random

import pytest

from domain.git.commits import FileChange, co_authors, prose_of
from domain.git.log import LOG_FORMAT, LogError, parse_log
from domain.git.remotes import parse_remote, pasted_location, without_secrets

SHA = b"a" * 40 + b" 1700000000"
LOG = (
    SHA + b"\0Ada Quill\0ada@acme.example\0Bo\0bo@acme.example\0Move it\0:100644 not\ta change\n\0"
    b"\n:100644 100644 1111111 2222222 R090\0old.c\0new\t.c\0:000000 100644 0000000 3333333 A\0logo.png\0"
    b"3\t1\t\0old.c\0new\t.c\0-\t-\tlogo.png\0" + SHA + b"\0" * 7
)


def test_renames_binaries_and_empty_commits():
    assert LOG_FORMAT.count("%x00") == 6
    first, second = parse_log(LOG)
    assert first.changes == [
        FileChange("new\t.c", "R", 3, 1, "old.c", blob=b"2222222"),
        FileChange("logo.png", "A", None, None, binary=True, blob=b"3333333"),
    ]
    assert (second.name, second.subject, second.changes) == ("", "", [])


def test_a_garbled_log_is_read_or_refused_and_nothing_else():
    rng, refused = random.Random(1), 0
    for _ in range(3000):
        data = bytearray(LOG)
        for _ in range(rng.randint(1, 3)):
            at = rng.randrange(len(data))
            data[at : at + rng.randint(0, 20)] = rng.choice([b"", b"\0", b"\t", b":", b" R", b"\xff", b"-"])
        try:
            assert all(len(commit.sha) == 40 for commit in parse_log(bytes(data)))
        except LogError:
            refused += 1
    assert 0 < refused < 3000


def test_trailers_give_co_authors_and_are_not_searched():
    body = (
        "Explains the pump.\n\nReported-by: Bo Kim\nco-authored-by: Ann Lee <ann@x.example>\nSee "
        "https://x.example/1"
    )
    assert co_authors(body) == [("Ann Lee", "ann@x.example")]
    assert prose_of(body).split() == ["Explains", "the", "pump.", "See"]


@pytest.mark.parametrize(
    "address",
    [
        "https://github.com/Acme/Rocket.git/",
        "git@github.com:Acme/Rocket.git",
        "ssh://git@github.com:22/Acme/Rocket",
    ],
)
def test_a_remote_gives_the_name_and_web_page(address):
    remote = parse_remote(address)
    assert (remote.address.path, remote.web_url) == ("Acme/Rocket", "https://github.com/Acme/Rocket")


@pytest.mark.parametrize(
    ("text", "clean"),
    [
        ("at https://me:p@ss@host.example/a.git now", "at https://host.example/a.git now"),
        ("https://token@host.example/a?private_token=x", "https://host.example/a"),
        ("ssh://git:pw@host.example/a", "ssh://git@host.example/a"),
    ],
)
def test_secrets_leave_urls(text, clean):
    assert without_secrets(text) == clean


def test_a_pasted_url_may_have_a_slash_in_its_branch():
    remote, paths = pasted_location("https://gitlab.example.com/g/sub/app/-/blob/rel/1/a.c#L3")
    assert (remote.address, paths) == (("gitlab.example.com", "g/sub/app"), ["1/a.c", "a.c"])
    remote, paths = pasted_location("github.com/acme/app/pull/7")
    assert (remote.address, paths) == (("github.com", "acme/app"), [])


def test_a_very_deep_link_gives_only_a_few_paths():
    _, paths = pasted_location("github.com/acme/app/blob/main/" + "a/" * 2000 + "b.c")
    assert paths[0] == "a/" * 2000 + "b.c"
    assert len(paths) < 50
