"""What tools, exporters and converters sign. The people here are invented."""

import time

import pytest

from domain.git.mailmap import Mailmap
from domain.people.joining import join_identities
from domain.people.model import Identity, Kind, Sighting
from domain.people.robots.kinds import kind_of
from domain.people.signatures import as_signed, people_signing

UUID = "6f19259b-4bc3-4df7-8a09-765794883524"


def split(author):
    name, _, email = author.removesuffix(">").rpartition(" <")
    return name, email


def people(*authors):
    seen = [Sighting("acme/app", 1, 2, 1)]
    identities = [Identity(number, *split(author), False, seen) for number, author in enumerate(authors, 1)]
    return sorted(person.name for person in join_identities(identities, []).people)


@pytest.mark.parametrize(
    ("kind", "authors"),
    [
        (
            Kind.AI,
            [
                "Lovable <noreply@lovable.dev>",
                "Mistral Vibe <vibe@mistral.ai>",
                "Oz <oz-agent@warp.dev>",
                "Zorblat <noreply@zorblat.ai>",
                "Zorblat Agent <agent@zorblat.example>",
                "Quux <quux-agent@tools.example>",
            ],
        ),
        (
            Kind.BOT,
            [
                "Zorblat <noreply@zorblat.example>",
                "Widget Team <widget-team@acme.example>",
                "The Widget Authors <noreply@acme.example>",
                "A Googler <noreply@google.com>",
                f"(no author) <(no author)@{UUID}>",
                "cvs2svn <cvs2svn>",
                "cvs2git <admin@example.com>",
                "convert-repo <devnull@localhost>",
            ],
        ),
        (
            Kind.PERSON,
            [
                "Oz <oz@acme.example>",
                "Oz Levi <oz@warp.dev>",
                "Ann Lee <noreply@annlee.example>",
                "Ann <noreply@ann.example>",
                "Ann Lee <ann@mistral.ai>",
                "Ann Steam <ann@acme.example>",
                "Ann Miller <ann@mille.example>",
            ],
        ),
    ],
)
def test_kinds(kind, authors):
    assert {author: kind_of(*split(author)) for author in authors} == dict.fromkeys(authors, kind)


@pytest.mark.parametrize(
    "converted",
    [
        f"aquill@acme.example <aquill@acme.example@{UUID}>",
        f"aquill <aquill@{UUID}>",
        "aquill <aquill>",
        "aquill%acme.example <aquill%acme.example>",
        "Ada <aquill at acme dot example>",
        "ACME\\aquill <ACME\\aquill>",
        "unknown <aquill@acme.example>",
        '"Ada Quill" <devnull@localhost>',
        "=?UTF-8?q?Ada=20Quill?= <ada@home.example>",
    ],
)
def test_a_converted_author_is_the_same_person(converted):
    assert people("Ada Quill <aquill@acme.example>", converted) == ["Ada Quill"]


@pytest.mark.parametrize(
    ("authors", "names"),
    [
        ([f"{login} <platform-team@acme.example>" for login in ("kx7", "mvogt")], ["kx7", "mvogt"]),
        (
            [f"{login} <gateway@acme.example>" for login in ("kx7", "mvogt", "tlund")],
            ["kx7", "mvogt", "tlund"],
        ),
        (
            ["kx7 <mvogt@acme.example>", "mvogt <mvogt@acme.example>", "Mia Vogt <mvogt@acme.example>"],
            ["Mia Vogt"],
        ),
        (
            ["Marisol Quintero Vale <mq@acme.example>", "marisolquintero <m@home.example>"],
            ["Marisol Quintero Vale"],
        ),
        (["Rosa, Ada <ar@acme.example>"], ["Ada Rosa"]),
        (["Rosa, Ada (Engines) <ar@acme.example>"], ["Ada Rosa (Engines)"]),
        (["Ada Rosa, Jr. <ar@acme.example>"], ["Ada Rosa, Jr."]),
    ],
)
def test_shared_addresses_logins_and_surnames(authors, names):
    assert people(*authors) == names


@pytest.mark.parametrize(
    ("name", "parts"),
    [
        ("Ada Quill, Cy Dunn, and Bo Kim", ["Ada Quill", "Cy Dunn", "Bo Kim"]),
        ("Quill, Ada and Kim, Bo", ["Quill, Ada", "Kim, Bo"]),
        ("Ada and Bo", ["Ada", "Bo"]),
        ("王小明、张伟", ["王小明", "张伟"]),
        ("Ada Anderson", ["Ada Anderson"]),
        ("build and release", ["build and release"]),
        ("Ada Quill (R & D)", ["Ada Quill (R & D)"]),
    ],
)
def test_several_people_in_one_name(name, parts):
    assert [each for each, _ in people_signing(name, "pair@acme.example", Mailmap(""))] == parts


@pytest.mark.parametrize(
    "name", ["=?UTF-\u0663?q?Zo=C3=AB?=", "=?utf-7?q?+2AA-?=", "=?utf-8?q?Zo=00?=", "=?a\0?q?b?="]
)
def test_a_mail_header_that_gives_no_storable_name_stays_as_it_is(name):
    assert as_signed(name, "zoe@acme.example") == (name, "zoe@acme.example")


def test_a_name_padded_with_spaces_is_read_quickly():
    name, started = "Quill, Ada" + " " * 100_000 + "2", time.process_time()
    assert people_signing(name, "", Mailmap("")) == [(name, "")]
    assert join_identities([Identity(1, name, "", False, ())], []).people[0].name == name
    assert time.process_time() - started < 2


def test_a_name_that_is_too_long_for_a_mail_header_is_not_decoded():
    name = "=?UTF-8?q?Zo=C3=AB?="
    assert [as_signed(each, "")[0] for each in (name, name * 100)] == ["Zoë", name * 100]
