"""A button carries a request as a command, which must read back as the same request."""

import pytest

from commands.language.grammar import parse
from commands.requests import actions, teaching
from commands.requests.reading_actions import action_request
from commands.requests.teaching import Question, Subject
from commands.requests.writing import command_for
from domain.forges import ForgeKind, Selection
from domain.months import ALL_TIME
from domain.people.model import Kind

AWKWARD = 'Ada "and" confirm'
REQUESTS = [
    actions.Connect(ForgeKind.GITHUB, "acme", Selection(("api-*", "web"), ("*-old",), forks=True)),
    actions.Disconnect(ForgeKind.GITEA, "acme", is_confirmed=True),
    actions.TieAccount("U1", "off"),
    actions.TieAccount("U1", None),
    actions.Restrict("acme/rocket", ("U1", "ada@acme.example")),
    actions.Restrict("acme/rocket", None),
    actions.ListRestrictions(),
    actions.AllowChannel("C1", ("acme/*", "rocket")),
    actions.DisallowChannel("C1", ("acme/*", "rocket")),
    actions.RequestLink(AWKWARD),
    actions.OptOut(),
    actions.OptIn(),
    actions.SignInToGitHub(),
    actions.Subscribe(("acme/*", "on"), 2, 0, "Europe/Oslo"),
    actions.Unsubscribe(("acme/rocket",)),
    actions.ShowSubscription(),
    actions.Reingest(None),
    actions.AddSource("/srv/my code", "acme/rocket"),
    actions.RemoveSource("#2", is_confirmed=True),
    actions.ListSources(),
    actions.ShowStatus(),
    actions.ListLikelyPairs(),
    actions.MergePeople((AWKWARD, "id:2")),
    actions.SplitPerson(("id:2",)),
    actions.MarkKind("off", Kind.BOT),
    actions.ListCorrections(),
    actions.Undo(3),
    actions.Forget("confirm"),
    actions.ListLinkRequests(),
    actions.LinkMember("U1", AWKWARD),
    actions.UnlinkMember("U1", None),
    actions.DisallowChannel("C1"),
    teaching.Claim(Subject((AWKWARD,))),
    teaching.StepBack(Subject((), "acme/rocket", "my engine")),
    teaching.ListOwn(),
    teaching.TakeBack(3),
    teaching.Assign(Subject(("how to deploy",)), "Otto to Tone"),
    teaching.Agree(3),
    teaching.Decline(3),
    teaching.SuggestContact(Subject(("VPN",)), "<@U1>", is_confirmed=True),
    teaching.GoAway("until 10 January"),
    teaching.ComeBack(),
    teaching.SendQuestion(Question(AWKWARD, "acme/rocket", "pump.c"), "id:2"),
    teaching.DeclineQuestion(Question("since May"), "<@U1>"),
    teaching.GiveFeedback(False, Question("confirm")),
    teaching.ReportQuestion(Question(AWKWARD)),
    teaching.WithdrawQuestion(Question(AWKWARD)),
    teaching.ShowUsage(ALL_TIME),
]


def test_every_action_is_tried():
    assert set(map(type, REQUESTS)) == set(actions.ActionRequest.__subclasses__())


@pytest.mark.parametrize("request_", REQUESTS, ids=lambda each: type(each).__name__)
def test_an_action_survives_its_button(request_):
    read = action_request(parse(command_for(request_), 0))
    assert (type(read), vars(read)) == (type(request_), vars(request_))


@pytest.mark.parametrize(
    ("line", "title"),
    [
        ("/who-worked-on rocket v1.0..v1.7 since:2025-04", "Who worked on acme/rocket"),
        (
            "/who-knows cavitation path:pumping.c in rocket show:reasons",
            "Who knows “cavitation” in engine/pump.c",
        ),
        (
            "/who-should-review acme/sprocketeer engine/pump.c",
            "Who should review engine/pump.c in acme/rocket",
        ),
        ("/bus-factor rocket engine/pumping.c", "Bus factor of engine/pump.c"),
        ("/contributor history Ada Todd", "Ada Quill: work by month"),
        ("/contributor-digest rocket,acme/sprocketeer April 2025", "April 2025 in acme/rocket"),
        ("/contributor-admin merge Ada Todd and Bruno Okafor", "Done"),
        ("/contributor-admin forget Ada Todd", "Forget Ada Quill?"),
    ],
)
def test_a_choice_keeps_the_rest_of_the_request(world, rocket, line, title):
    world.ingest(rocket)
    offer = world.ask(line)
    assert offer.status == "not_found"
    assert any(world.ask(choice.command).title.startswith(title) for choice in offer.choices)
