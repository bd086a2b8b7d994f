"""Invented pastes of many formats, each with the file that it should lead to first."""

import json

import pytest

from tests.support.repos import ADA, BRUNO, CHIARA, Repo, built_once, lines

ESC = "\x1b"
TRACEBACK = (
    'Traceback (most recent call last):\n  File "/srv/shop/api/views.py", line 8, in checkout\n'
    '    charge(order)\n  File "/srv/shop/billing/cards.py", line 14, in '
    "charge\n    raise Declined()\nDeclined"
)
PASTES = [
    ("Type error at app/orders/[id]/page.tsx:12", "app/orders/[id]/page.tsx"),
    ("Type error at app/(billing)/invoices/page.tsx:12", "app/(billing)/invoices/page.tsx"),
    ("at render (/srv/shop/app/users/$id/page.tsx:12:3)", "app/users/$id/page.tsx"),
    (
        "In file included from "
        f"{ESC}[1mnative/scale.c:1:\n{ESC}[1mnative/units.h:7:3: {ESC}[0;1;31merror: {ESC}[0mno",
        "native/units.h",
    ),
    (
        f"{ESC}[96msrc/cart/totals.ts{ESC}[0m:{ESC}[93m2{ESC}[0m:{ESC}[93m5{ESC}[0m - error TS2322",
        "src/cart/totals.ts",
    ),
    (
        "[ERROR] /home/ci/app/src/main/java/cart/Basket.java:[12,9] cannot find symbol",
        "src/main/java/cart/Basket.java",
    ),
    ("TypeError: no\n    at sumLines (/srv/shop/dist/cart/totals.js:88:7)", "src/cart/totals.ts"),
    (json.dumps({"level": "error", "exc": TRACEBACK}), "billing/cards.py"),
    (
        "java.lang.IllegalStateException\n\tat "
        "com.acme.shop.sync.UploaderKt$send$1.invokeSuspend(Uploader.kt:9)\n"
        "\tat com.acme.shop.MainKt.main(Main.kt:5)",
        "mobile/sync/Uploader.kt",
    ),
    (
        "panic: boom\ngoroutine 1 [running]:\npanic({0x1})\n\t/usr/local/go/src/runtime/panic.go:770 +0x132\n"
        "main.route()\n\t/build/gateway/route.go:9 +0x1d",
        "gateway/route.go",
    ),
    (
        "panic({0x1})\n\truntime/panic.go:770 +0x132\nmain.route()\n\tgateway/route.go:9 +0x1d",
        "gateway/route.go",
    ),
    (
        "tests/test_cards.py:5: in test_charge\n    "
        "charge(None)\nbilling/cards.py:14: in charge\n    raise Declined()\nE   Declined",
        "billing/cards.py",
    ),
    (
        "    def test_charge():\n>       charge(None)\n\ntests/test_cards.py:5: \n_ "
        "_ _ _\n>       raise Declined()\n"
        "E       Declined\n\nbilling/cards.py:14: DeclinedError",
        "billing/cards.py",
    ),
    ("native/scale.c:3:1: warning: unused x\nnative/units.h:7:3: error: expected ';'", "native/units.h"),
    (
        f"{TRACEBACK}\n\nThe above exception was the direct cause of the following exception:\n\n"
        'Traceback (most recent call last):\n  File "/srv/shop/api/views.py", line '
        "10, in checkout\nBadRequest",
        "billing/cards.py",
    ),
    ("#0 0x00007f in tare_platform ()\n#1 0x00007e in main ()", "native/scale.c"),
    ("what does SHOP_RETRY_WINDOW do?", "billing/retry.py"),
    ("who knows about checkout.max_basket_size", "api/limits.py"),
    (
        "morning all, hope the offsite went well. I was going through the usual "
        "steps from the wiki before lunch "
        "and everything looked normal until the very last one, when it printed "
        "voucher ZX81 has already been redeemed",
        "billing/vouchers.py",
    ),
]


@built_once
def shop(path):
    repo = Repo(path, origin="https://github.example.com/acme/shop.git")
    pages = [
        "app/page.tsx",
        "app/orders/[id]/page.tsx",
        "app/(billing)/invoices/page.tsx",
        "app/users/$id/page.tsx",
    ]
    plain = [
        "native/units.h",
        "src/main/java/cart/Basket.java",
        "api/views.py",
        "billing/cards.py",
        "gateway/route.go",
    ]
    others = ["mobile/sync/Uploader.kt", "mobile/Main.kt", "internal/runtime/panic.go", "tests/test_cards.py"]
    repo.commit(ADA, message="Start", files=dict.fromkeys([*pages, *plain, *others], lines(30)))
    sources = {
        "src/cart/totals.ts": "export function sumLines(all: number[]) {\n  return 0\n}\n",
        "native/scale.c": "int tare_platform(void)\n{\n  return 0;\n}\n",
        "billing/retry.py": 'WAIT = os.environ["SHOP_RETRY_WINDOW"]\n',
        "api/limits.py": 'LARGEST = config.get("checkout.max_basket_size")\n',
        "billing/vouchers.py": 'def use(code):\n    raise ValueError(f"voucher {code} has already been '
        'redeemed")\n',
        "tests/test_vouchers.py": 'def test_twice():\n    assert use("ZX81") == "voucher ZX81 has already '
        'been redeemed"\n',
    }
    repo.commit(BRUNO, message="Go on", files=sources)
    return repo


def test_a_paste_leads_first_to_the_file_that_failed(world):
    world.ingest(shop(world.folder / "shop"))
    found = [(paste, "".join(place.path for place in world.say(paste).places[:1])) for paste, _ in PASTES]
    assert [pair for pair in found if pair not in PASTES] == []


@pytest.mark.parametrize(
    ("path", "name", "definition"),
    [
        ("money.js", "formatPence", "export const formatPence = (n) => {\n  return n\n}\n"),
        ("text.kt", "toSlug", "fun String.toSlug(): String {\n  return this\n}\n"),
        ("flow.cpp", "FlowMeter", "class ACME_EXPORT FlowMeter {\n  int rate;\n};\n"),
    ],
)
def test_who_wrote_a_name_is_who_defined_it_and_not_who_calls_it(world, repo, path, name, definition):
    repo.commit(BRUNO, files={path: definition})
    repo.commit(CHIARA, files={f"use_{path}": f"{name}(1)\n" * 5})
    world.ingest(repo)
    assert world.say(f"who wrote {name}?").names == ["Bruno Okafor"]


def test_lines_of_an_ignored_revision_stay_their_earlier_authors(world, repo):
    def source(quote, extra):
        return "def label_crate():\n" + "".join(
            f"    put({quote}mark {n}{quote})\n" for n in range(20 + extra)
        )

    repo.commit(ADA, files={"crate.py": source("'", 0)})
    repo.commit(BRUNO, files={"crate.py": source("'", 2)})
    quotes = repo.commit(CHIARA, files={"crate.py": source('"', 2)})
    repo.commit(CHIARA, files={".git-blame-ignore-revs": f"{quotes}\n"})
    world.ingest(repo)
    answer = world.say("who wrote label_crate()?")
    assert (answer.names, "Wrote 21 of these 23 lines" in answer.text) == (
        ["Ada Quill", "Bruno Okafor"],
        True,
    )


def test_who_added_a_name_is_who_brought_it_in_whatever_became_of_its_lines(world, repo):
    repo.commit(CHIARA, files={"old.py": lines(9), "new.py": lines(9, "other")})
    repo.commit(ADA, files={"old.py": lines(9) + "def weigh_crate():\n    return 1\n"})
    repo.commit(
        BRUNO,
        files={"old.py": lines(9), "new.py": lines(9, "other") + "def weigh_crate(unit):\n    return 2\n"},
    )
    world.ingest(repo)
    assert [world.say(f"who {verb} weigh_crate()?").names[0] for verb in ("added", "wrote")] == [
        "Ada Quill",
        "Bruno Okafor",
    ]


def test_a_frames_whole_path_beats_a_namesake_under_the_repositorys_name(world, repo):
    namesakes = ["shop/net/unix/listener.rs", "shop/net/tcp/listener.rs"]
    repo.commit(ADA, files=dict.fromkeys(namesakes, lines(30)))
    world.ingest(repo, repo="acme/shop")
    found = [world.say(f"0: app::bind\n  at /builds/7/{path}:9:5").places[0].path for path in namesakes]
    assert found == namesakes


def test_a_quoted_error_counts_for_more_than_the_chat_around_it(world, repo):
    repo.commit(ADA, message="Start", files={"store.c": 'fail("cannot get the size of it");\n'})
    repo.commit(BRUNO, message="Go on", files={"cache.c": "// The nightly build dies when this is stale.\n"})
    world.ingest(repo)
    answer = world.say("my nightly build dies with\n```cannot get the size of it```\nany ideas?")
    assert answer.places[0].path == "store.c"
