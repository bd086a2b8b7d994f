"""What an invented sentence is taken to ask, in a store that holds acme/rocket."""

from dataclasses import replace

import pytest

from answers.requests import KnowsRequest
from commands.language.sentences import command_in, is_judgement, readings_of
from commands.requests.layout import Layout
from commands.requests.reading_sentences import request_among
from commands.requests.writing import query_for

# After each sentence: its command, then whatever narrows it. Words that are left as a topic are not given.
SENTENCES = """
anybody around who understands how the igniter timing works? => knows
who's the go-to for telemetry these days => knows
could someone point me at whoever maintains the valve code => knows
does the pump restart by itself after a power cut? => knows
is the radio link encrypted? => knows
has the guidance filter ever been tested on real hardware => knows
what does the igniter do when the pressure drops? => knows
why is the telemetry so slow? => knows
why did my build fail on the pump target? => knows
who is responsible for the imu calibration? => knows
who is handling valve sequencing => knows
tell me about the fuel pump => knows
what is the pump doing at startup => knows
digest authentication fails against the ground station => knows
who knows the worst-case latency of the radio? => knows
who is the best person for engine throttling? => knows
who's on call for the launch pad network => knows
the valve sticks open since yesterday, who can help => knows
who approves changes to the flight schedule => knows
is Telemetry still sent over UDP? => knows
who has been committing to rocket this year? => worked-on repo=rocket period
last month, who worked on rocket? => worked-on repo=rocket period
who worked in March on engine/pump.c => worked-on repo=acme/rocket path=engine/pump.c period
which people contributed to the rocket project? => worked-on repo=rocket
who edited telemetry/radio.py yesterday => worked-on repo=acme/rocket path=telemetry/radio.py period
who made the latest change to engine/valve.c? => worked-on path=engine/valve.c order=last
when was imu.c last modified => worked-on path=imu.c order=last
who originally wrote engine/igniter.c => worked-on path=engine/igniter.c order=first
who introduced the second pump stage? => worked-on order=first
why did we drop the old antenna driver? => worked-on show=why
did somebody revert the pump change? => worked-on show=reverts
what's new in engine/ since April? => worked-on path=engine/ show=changes period
what shipped in rocket last quarter? => contributor-digest period
can I get a recap of acme/rocket for May 2025 => contributor-digest period
who broke the igniter last week? => worked-on show=suspects period
which commit caused the pump to stall? => worked-on show=suspects
the radio drops frames since we upgraded to 1.1 => worked-on show=suspects period
valve timing was fine in v1.0 but is wrong in v1.1 => worked-on show=suspects period
telemetry crashes on boot, who broke it? => worked-on show=suspects
ignition regressed between 1.0 and 1.1 => worked-on show=suspects period
could anyone review my patch to engine/valve.c? => should-review repo=acme/rocket path=engine/valve.c
looking for a reviewer for a telemetry refactoring => should-review about
who should review engine/pump.c other than Ada? => should-review repo=acme/rocket path=engine/pump.c not=Ada
who's a good reviewer for rocket#12 => should-review
what has Bruno been up to recently? => contributor period
what's Chiara working on right now? => contributor show=now
who is Dmitri? => contributor
show Bruno Okafor's commits last year => contributor period
what did Ada do on the igniter? => knows person=Ada
is Bruno familiar with the guidance code? => knows person=Bruno
has Chiara ever touched the valve? => knows person=Chiara
does Dmitri still maintain guidance? => knows person=Dmitri show=still
is Dmitri Vale still around? => knows person=Dmitri Vale show=still
would Ada be the right person to ask about the radio? => knows person=Ada show=right
should I ping Bruno about dropped frames? => knows person=Bruno show=right
Bruno is on holiday, who else knows telemetry? => knows not=Bruno
I already asked Ada. who can explain the pump curves? => knows not=Ada
anyone apart from Chiara who knows the valve? => knows not=Chiara
what would we lose if Ada left? => bus-factor person=Ada
how bad is the bus factor for rocket => bus-factor repo=rocket
who works on tls? => knows
does our async runtime work on webassembly? => knows
need a reviewer for a module fix => should-review about
who worked on rocket today? => worked-on repo=rocket period
is Ada still working on rocket? => knows person=Ada show=still
Ada Quill is away, who else knows engine/? => knows repo=acme/rocket path=engine/ not=Ada Quill
Logging is off, who knows why? => knows
who has worked on the rocket => worked-on repo=rocket
who changed the docs folder in rocket last month? => knows repo=rocket period
who recently touched engine/pump.c => worked-on repo=acme/rocket path=engine/pump.c period
who can review a.c b.c in rocket? => should-review repo=rocket path=a.c path=b.c
what is <@U123> working on => contributor show=now
what did I do last month => contributor period
what did Ada do in acme/rocket last year => contributor repo=acme/rocket period
my profile => contributor
who is opt-out => knows
what is rocket's bus factor => bus-factor repo=rocket
where is knowledge thin in rocket => bus-factor repo=rocket
last month's digest => contributor-digest period
who should review my PR => knows
what did they do => knows
what did Ada do in this folder => knows person=Ada
what did the pump do last night => knows
I worked on rocket yesterday => knows
"""


def described(query):
    facts = [query.command.name.removeprefix("/").removeprefix("who-")]
    facts += [f"repo={query.repo}"] * bool(query.repo) + [f"path={path}" for path in query.paths]
    facts += [key if key == "about" else f"{key}={value}" for key, value in query.options.items()]
    return " ".join(facts + [f"not={name}" for name in query.without] + ["period"] * bool(query.period))


def test_a_sentence_is_read_as_the_question_that_it_asks(world, rocket):
    world.ingest(rocket)
    expected, read = dict(row.split(" => ") for row in SENTENCES.strip().splitlines()), {}
    with world.snapshot() as snapshot:
        for sentence in expected:
            request = request_among(snapshot, readings_of(sentence, snapshot.now), Layout(10))
            # Either command may carry a topic, depending on how it was asked.
            request = replace(request, tried_as_repo=None) if isinstance(request, KnowsRequest) else request
            read[sentence] = described(query_for(request))
    assert {sentence: own for sentence, own in read.items() if own != expected[sentence]} == {}


@pytest.mark.parametrize(
    ("message", "command"),
    [
        ("/who-knows pumps", "/who-knows pumps"),
        ("who-worked-on rocket", "/who-worked-on rocket"),
        ("what can you do?", "help"),
        ("please leave me out", "/contributor opt-out"),
        ("delete everything", None),
    ],
)
def test_a_message_may_be_a_command(message, command):
    assert command_in(message) == command


def test_an_unknown_period_after_a_name_is_named_with_the_known_ones(world, rocket):
    world.ingest(rocket)
    for text in (
        "what did Ada do last summer?",
        "Bruno Okafor's commits last summer",
        "/contributor Ada Quill last summer in rocket",
        "who worked on rocket last summer?",
        "/who-worked-on rocket last summer",
    ):
        answer = world.say(text)
        assert answer.status == "error"
        assert "“last summer” is not a period that I know. Periods: May 2025" in answer.text


def test_a_folder_whose_name_sounds_like_a_period_is_still_found(world, rocket):
    rocket.commit(files="last mile/route.c")
    world.ingest(rocket)
    assert world.ask("/who-worked-on rocket last mile").total_commits == 1


def test_part_of_a_commands_name_gets_the_whole(world):
    assert "Did you mean /contributor-digest?" in world.say("/digest").text


@pytest.mark.parametrize(
    ("message", "expected"),
    [
        ("who is the worst developer?", True),
        ("who is the best engineer", True),
        ("who wrote the worst code in rocket", True),
        ("who works the hardest", True),
        ("who is the best person to ask about pumps", False),
        ("who knows the worst-case complexity of the scheduler?", False),
        ("who is the best engineer for telemetry", False),
    ],
)
def test_ranking_people_by_worth_is_told_from_asking_for_help(message, expected):
    assert is_judgement(message) is expected
