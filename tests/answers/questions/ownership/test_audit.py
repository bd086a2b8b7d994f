"""CODEOWNERS, set against the work."""

import pytest

from tests.support.repos import ADA


def audit(world, repo, owners, more=""):
    repo.commit(ADA, "2025-06-01", files={"CODEOWNERS": owners})
    world.ingest(repo)
    return world.ask(f"/bus-factor owners shop {more}")


@pytest.mark.parametrize(
    ("owners", "report"),
    [
        (
            "/packaging/ @acme/build\n* @acme/all\n",
            "Line 1: /packaging/ has no effect: it is overridden by line 2",
        ),
        ("* @acme/all\n/packaging/ acme/build\n", "Line 2: "),
        ("* @acme/all\n/packaging/ @acme/post, @acme/vans\n", "Line 2: "),
    ],
)
def test_a_line_that_has_no_effect_is_reported(world, shop, owners, report):
    text = audit(world, shop, owners).text
    assert report in text


def test_an_unknown_login_gets_its_likely_person_and_is_not_dropped(world, shop):
    text = audit(world, shop, "* @acme/all\n/src/shop/shipping/ @bokafor77\n").text
    assert "may be Bruno Okafor" in text


def test_the_proposal_can_be_one_whole_file(world, shop):
    owners = "# Ours\n* @acme/all\n/gone/ @acme/old\n"
    text = audit(world, shop, owners, "show:file").text
    assert "# Ours\n* @acme/all\n# /gone/ @acme/old" in text
