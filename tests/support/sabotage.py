"""A pytest plugin that breaks one part of the product, and lists the tests that met the fault and passed.

./run test --sabotage answers|redaction|visibility
"""

import pytest

from answers.results.unresolved import Obstacle, Unanswerable
from answers.snapshot.access import Access, Asker, Operator
from domain.people.redaction import HashedIdentities

_MET = ("met the fault", True)


def _answer_nothing(monkeypatch, note_fault):
    def answer(snapshot, request):
        note_fault()
        return Unanswerable(obstacle=Obstacle.NOTHING_INGESTED)

    monkeypatch.setattr("answers.asking._answer", answer)


def _redact_nothing(monkeypatch, note_fault):
    redact = HashedIdentities.redact

    def keep(self, text):
        if redact(self, text) != text:
            note_fault()
        return text

    monkeypatch.setattr(HashedIdentities, "redact", keep)


def _show_everything(monkeypatch, note_fault):
    visible = Access.visible

    def operators(self, connection, principal, audience, now):
        everything = visible(self, connection, Operator(), Asker(), now)
        if visible(self, connection, principal, audience, now).repositories != everything.repositories:
            note_fault()
        return everything

    monkeypatch.setattr(Access, "visible", operators)


_FAULTS = {"answers": _answer_nothing, "redaction": _redact_nothing, "visibility": _show_everything}


def pytest_addoption(parser):
    parser.addoption("--sabotage", choices=list(_FAULTS), help="list the tests that pass with this broken")


@pytest.fixture(autouse=True)
def _sabotage(request, monkeypatch):
    if fault := request.config.getoption("sabotage"):
        properties = request.node.user_properties
        _FAULTS[fault](monkeypatch, lambda: _MET in properties or properties.append(_MET))


def pytest_terminal_summary(terminalreporter, config):
    if config.getoption("sabotage"):
        terminalreporter.section("met the fault and passed")
        for report in terminalreporter.stats.get("passed", ()):
            if _MET in map(tuple, report.user_properties):
                terminalreporter.line(report.nodeid)
