"""What members tell the bot during a trial, and what must be left of it at the end."""

import re

from sqlalchemy import select

from storage.forges.accounts import all_accounts, all_ties
from storage.tables import sign_ins
from storage.teaching.assignments import all_assignments

_MOST_TOPICS = 8  # One person cannot be the contact for any number of them.


class Teaching:
    def __init__(self, world, github):
        self._world, self._github = world, github
        self._topics, self._logins = [], {}

    def round(self, number):
        """The replicas must notice the contact, and finish the sign-in."""
        members, topic = self._world.members, f"topic{number}x"
        reply = members.command(f"/contributor-admin assign {topic} to Ada Quill", "UADMIN").text
        assert topic in reply, reply
        self._topics.append(topic)
        if len(self._topics) > _MOST_TOPICS:
            self._undo(self._topics.pop(0))
        members.command("/contributor " + ("back" if number % 2 else "away"), "UADA")
        if number % 5 == 0:
            user_id, account = f"USIGNS{number}", (self._github.chiara, self._github.ravi)[number % 2]
            self._world.slack.add_user(user_id, None)
            offer = members.command("/contributor connect", user_id)
            self._github.device_flow.enter(re.search(r"WDJB-\d+", offer.text)[0], account)
            self._logins[user_id] = account.login

    def _undo(self, topic):
        with self._world.database.read() as connection:
            [number] = [each.id for each in all_assignments(connection) if each.topic == topic]
        self._world.members.command(f"/contributor-admin undo {number}", "UADMIN")

    def is_waiting(self, connection):
        return connection.execute(select(sign_ins)).first() is not None

    def check(self, replicas):
        """Returns the number of sign-ins that ended in a tie. A code may expire when the clock moves on."""
        with self._world.database.read() as connection:
            topics = [each.topic for each in all_assignments(connection) if each.topic.startswith("topic")]
            logins = {each.id: each.login for each in all_accounts(connection)}
            tied = {user_id: logins[id_] for user_id, id_ in all_ties(connection) if user_id in self._logins}
        assert sorted(topics) == sorted(self._topics)
        assert tied.items() <= self._logins.items()
        for members in replicas:
            assert "Ada Quill" in members.command(f"/who-knows {self._topics[-1]}").text
        return len(tied)
