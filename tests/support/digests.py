"""A channel with a digest, and what it has been sent."""

from tests.support.slack.people import Reply

PARTS = ("nozzle", "fairing", "battery", "antenna", "parachute", "strut", "camera", "heater", "hatch", "fin")


def digest(bot, text, channel="C1"):
    return bot.members.command(f"/contributor-digest {text}", channel=channel).text


def titles(bot, channel="C1"):
    return [Reply(post).text.splitlines()[0].partition(" in ")[0] for post in bot.slack.posts(channel)]


def work_at(bot, *moments):
    for moment in moments:
        bot.clock.set(moment)
        bot.work()
