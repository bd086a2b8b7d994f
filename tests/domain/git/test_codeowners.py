"""Every owner here is invented."""

import pytest
from hypothesis import given, seed
from hypothesis import strategies as st

from domain.git.codeowners import CodeOwners


@pytest.mark.parametrize(
    ("pattern", "covered", "not_covered"),
    [
        ("*.js", ["a.js", "src/a.js"], ["a.jsx", "a.JS"]),
        ("docs/*", ["docs/a.md"], ["docs/deep/a.md", "src/docs/a.md"]),
        ("/*", ["a.md"], ["docs/a.md"]),
        ("docs/**/*", ["docs/a.md", "docs/deep/a.md"], ["a.md"]),
        ("docs/**", ["docs/a.md", "docs/deep/a.md"], ["docs"]),
        ("apps/", ["apps/a", "src/apps/deep/a", "apps/"], ["apps", "myapps/a"]),
        ("/docs/", ["docs/deep/a.md", "/docs/a.md"], ["src/docs/a.md", "Docs/a.md"]),
        ("/apps/oven", ["apps/oven", "apps/oven/a.c"], ["apps/ovens/a.c"]),
        ("**/logs", ["logs/a", "deep/er/logs/a"], ["blogs/a"]),
        ("/pages/[id].js", ["pages/[id].js"], ["pages/i.js"]),
        (r"/pages/\[id\].js", ["pages/[id].js"], ["pages/i.js"]),
        (r"my\ notes/", ["my notes/a.md"], ["my/a.md"]),
        ("/c#/", ["c#/a.cs"], ["c/a.cs"]),
    ],
)
def test_patterns(pattern, covered, not_covered):
    owners = CodeOwners(f"{pattern} @ann")
    assert [path for path in covered + not_covered if owners.owners_of(path)] == covered


def test_the_last_match_wins_and_a_bare_pattern_clears():
    owners = CodeOwners("* @ann\n/apps/ @bo\n/apps/ @cy @Bakery/ovens di@example.com\n/apps/free # nobody")
    assert owners.owners_of("deep/a.c") == ("@ann",)
    assert owners.owners_of("apps/a.c") == ("@cy", "@Bakery/ovens", "di@example.com")
    assert owners.owners_of("apps/free/a.c") == ()


def test_comments_byte_order_mark_and_line_ends():
    owners = CodeOwners("\ufeff*.c\t@ann  #not @bo\r\n\r\n  # *.c @cy\r\n  *.h @bo @bo \r\n")
    assert (owners.owners_of("a.c"), owners.owners_of("a.h")) == (("@ann",), ("@bo",))


@pytest.mark.parametrize("line", ["!a.c @bo", "a.c bo", "a.c @bo cy", "a.c @", "a.c\\", r"\#a.c @bo"])
def test_invalid_lines_are_skipped(line):
    owners = CodeOwners(f"* @ann\n{line}")
    assert {owners.owners_of(path) for path in ("a.c", "!a.c", "#a.c")} == {("@ann",)}


@seed(1)
@given(st.text(r"a/*?[]\!#- "), st.text("a/[] "))
def test_any_pattern_is_read_or_skipped(pattern, path):
    assert CodeOwners(f"{pattern} @ann").owners_of(path) in ((), ("@ann",))


GITLAB = """
* @a.b
[Docs][2] @org/sub/writers
*.md
/guides/ @cy
!/guides/generated/
^[Build system] @@maintainer
Makefile
[docs]
/guides/setup.md @di
"""


@pytest.mark.parametrize(
    ("path", "owners"),
    [
        ("main.c", ("@a.b",)),
        ("README.md", ("@a.b", "@org/sub/writers")),
        ("guides/intro.md", ("@a.b", "@cy")),
        ("guides/setup.md", ("@a.b", "@di")),
        ("guides/generated/api.md", ("@a.b",)),
        ("Makefile", ("@a.b", "@@maintainer")),
    ],
)
def test_gitlabs_sections_each_give_their_owners(path, owners):
    assert CodeOwners(GITLAB).owners_of(path) == owners


def test_a_pattern_that_runs_away_matches_nothing_and_the_rest_still_hold():
    owners = CodeOwners(f"* @all\n{'*a' * 30}*b @never\n**/docs/**/*.md @writer\n")
    assert [owners.owners_of(path) for path in ("a" * 200, "x/docs/y/z.md")] == [("@all",), ("@writer",)]
