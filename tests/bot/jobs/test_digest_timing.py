"""A digest that falls due just after its sources were read."""

from tests.support.slack.people import Reply


def test_it_tells_of_commits_whose_ingest_has_not_yet_worked_them_out(bot, rocket, monkeypatch):
    bot.ingest(rocket)
    bot.members.command("/contributor-digest subscribe")
    rocket.commit(date="2025-06-10", message="Add a third pump stage")
    monkeypatch.setattr("ingest.run.sync.catch_up", lambda _: None)
    for moment in ("09:00", "09:05"):
        bot.clock.set(f"2025-07-01T{moment}")
        bot.work()
    assert "third pump stage" in Reply(bot.slack.posts("C1")[-1]).text
