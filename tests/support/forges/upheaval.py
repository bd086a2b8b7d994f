"""Takes a forge through random changes, and checks that the bot shows nobody what the forge would not.

python -m tests.support.forges.upheaval github|gitea STEPS [SEED]
"""

import random
import sys
import tempfile
from collections import Counter
from pathlib import Path

from domain.months import DAY
from tests.support.forges.gitea import Gitea
from tests.support.forges.github import FakeGitHub
from tests.support.repos import ADA, Repo
from tests.support.slack.server import FakeSlack, wait_for
from tests.support.world import Clock, World

# Each is a word that only one repository has.
REPOS = ("anvil", "bellows", "crucible", "dowel")
USERS = ("uma", "vic", "wren")
UNTIED = "U1"
CONNECTED = ("north", "south")
# The token can read what is in `ally`, and only what is public in `rival`.
OWNERS = (*CONNECTED, "ally", "rival")
VISIBILITIES = ("public", "internal", "private")


def _first_name(word):
    return f"repo{REPOS.index(word)}"


def _history(folder, word):
    repo = Repo(folder / word)
    repo.commit(ADA, message=f"Add the {word}", files=f"{word}.c")
    return repo


class OnGitHub:
    kind = "github"

    def __init__(self, github, folder):
        self._github, self.settings = github, github.settings
        boss = github.user("boss")
        self._users = {each: github.user(each, verified=(f"{each}@acme.example",)) for each in USERS}
        self._owners = {each: github.organization(each, [boss]) for each in OWNERS}
        self._repos = {
            word: github.repository(
                self._owners[CONNECTED[at % 2]], _first_name(word), _history(folder, word)
            )
            for at, word in enumerate(REPOS)
        }

    def rename(self, word, name):
        self._repos[word].name = name

    def transfer(self, word, owner):
        self._repos[word].owner = self._owners[owner]
        self._hide_from_token()

    def set_visibility(self, word, visibility):
        self._repos[word].visibility = visibility.upper()
        self._hide_from_token()

    def set_reader(self, word, login, is_on):
        _set(self._repos[word].readers, self._users[login], is_on)

    def set_member(self, owner, login, is_on):
        _set(self._owners[owner].members, self._users[login], is_on)

    def set_active(self, login, is_on):
        self._users[login].suspended_at = None if is_on else "2025-06-01T00:00:00Z"

    def shows(self, word, login):
        repo, user = self._repos[word], self._users.get(login)
        is_member = repo.visibility == "INTERNAL" and user in repo.owner.members
        is_reader = user is not None and not user.suspended_at and (is_member or user in repo.readers)
        return is_reader or repo.visibility == "PUBLIC"

    def _hide_from_token(self):
        self._github.repos[:] = [
            each
            for each in self._repos.values()
            if each.owner.login != "rival" or each.visibility == "PUBLIC"
        ]


def _set(items, item, is_on):
    items[:] = [each for each in items if each is not item] + [item] * is_on


class OnGitea:
    """With an owner's token, to which Gitea says less than to a site admin's."""

    kind = "gitea"

    def __init__(self, gitea, folder):
        self._gitea, self._paths, self._teams = gitea, {}, {}
        for login in ("boss", "stranger", *USERS):
            gitea.add_user(login, login.title(), f"{login}@acme.example")
        for owner in OWNERS:
            gitea.call("POST orgs", "stranger" if owner == "rival" else "boss", username=owner)
            self._teams[owner] = gitea.add_team(owner, "staff", [])
        for at, word in enumerate(REPOS):
            self._paths[word] = path = f"{CONNECTED[at % 2]}/{_first_name(word)}"
            gitea.call(f"POST orgs/{CONNECTED[at % 2]}/repos", name=_first_name(word), default_branch="main")
            gitea.push(_history(folder, word), path, "main")
        wait_for(lambda: not any(gitea.call(f"GET repos/{each}")["empty"] for each in self._paths.values()))
        token = gitea.token("boss", "read:organization", "read:repository")
        self.settings = {"WHOWORKED_GITEA_URL": gitea.url, "WHOWORKED_GITEA_TOKEN": token}

    def rename(self, word, name):
        self._paths[word] = self._gitea.call(f"PATCH repos/{self._paths[word]}", name=name)["full_name"]

    def transfer(self, word, owner):
        if not self._paths[word].startswith(f"{owner}/"):
            moved = self._gitea.call(f"POST repos/{self._paths[word]}/transfer", new_owner=owner)
            self._paths[word] = moved["full_name"]

    def set_visibility(self, word, visibility):
        """What GitHub calls internal is here a public repository of an organization that is not."""
        self._gitea.call(f"PATCH repos/{self._paths[word]}", private=visibility == "private")
        if visibility != "private":
            owner = self._paths[word].partition("/")[0]
            self._gitea.call(f"PATCH orgs/{owner}", visibility=visibility.replace("internal", "limited"))

    def set_reader(self, word, login, is_on):
        path = f"repos/{self._paths[word]}/collaborators/{login}"
        if not is_on:
            self._gitea.call(f"DELETE {path}")
        elif self._gitea.call(f"GET users/{login}")["active"]:
            self._gitea.call(f"PUT {path}", permission="read")

    def set_member(self, owner, login, is_on):
        self._gitea.call(f"{'PUT' if is_on else 'DELETE'} teams/{self._teams[owner]}/members/{login}")

    def set_active(self, login, is_on):
        self._gitea.call(f"PATCH admin/users/{login}", login_name=login, active=is_on)

    def shows(self, word, login):
        branches = f"repos/{self._paths[word]}/branches"
        return self._gitea.shows(branches) or (login is not None and self._gitea.shows(branches, login))


class Upheaval:
    def __init__(self, bot, forge, seed):
        self._forge, self._rng, self.tally = forge, random.Random(seed), Counter()
        self._names, self._spare_name = {word: _first_name(word) for word in REPOS}, "spare"
        self._bot = bot.another_copy(**forge.settings)
        self._locked_out = bot.another_copy(
            **{**forge.settings, f"WHOWORKED_{forge.kind.upper()}_TOKEN": "invented-and-revoked"}
        )
        for login in USERS:
            bot.slack.add_user(f"U{login.upper()}", f"{login}@acme.example")
            forge.set_member(CONNECTED[0], login, True)
        for owner in CONNECTED:
            assert self._bot.ask(f"/contributor-admin connect {forge.kind} {owner}").status == "ok"

    def step(self):
        is_outage = self._rng.random() < 0.15
        for _ in range(self._rng.randint(1, 3)):
            self._change()
        self._bot.clock.sleep(DAY if is_outage else 900)
        (self._locked_out if is_outage else self._bot).ingest()
        self.tally["outages" if is_outage else "refreshes"] += 1
        self._check()

    def _change(self):
        rng, forge = self._rng, self._forge
        word, login, is_on = rng.choice(REPOS), rng.choice(USERS), rng.random() < 0.6
        changes = {
            "renames": lambda: self._rename(word),
            "transfers": lambda: forge.transfer(word, rng.choice(CONNECTED * 2 + OWNERS)),
            "changes of visibility": lambda: forge.set_visibility(word, rng.choice(VISIBILITIES)),
            "changes of readers": lambda: forge.set_reader(word, login, is_on),
            "changes of members": lambda: forge.set_member(rng.choice(CONNECTED), login, is_on),
            "changes of activation": lambda: forge.set_active(login, is_on),
        }
        changes[kind := rng.choice(list(changes))]()
        self.tally[kind] += 1

    def _rename(self, word):
        """It takes the name that another gave up last."""
        self._names[word], self._spare_name = self._spare_name, self._names[word]
        self._forge.rename(word, self._names[word])

    def _check(self):
        members = self._bot.members
        for word in REPOS:
            is_public = self._forge.shows(word, None)
            for login in (None, *USERS):
                reply = members.command(f"/who-knows {word}", f"U{login.upper()}" if login else UNTIED)
                assert "went wrong" not in reply.text
                if "Ada Quill" in reply.text:
                    assert self._forge.shows(word, login), f"{login} sees {word} after {self.tally}"
                    self.tally["public shown" if is_public else "private shown"] += 1
                else:
                    self.tally["refused"] += 1
            posted = members.mention(f"who knows {word}", f"U{self._rng.choice(USERS).upper()}")
            assert is_public or "Ada Quill" not in posted.text, f"a channel sees {word} after {self.tally}"


def run_upheaval(bot, forge, steps, seed):
    """Returns how often each thing happened."""
    upheaval = Upheaval(bot, forge, seed)
    for _ in range(steps):
        upheaval.step()
    return upheaval.tally


def main(kind, steps, seed=1):
    with tempfile.TemporaryDirectory() as name, Gitea() if kind == "gitea" else FakeGitHub(name) as server:
        folder, slack = Path(name), FakeSlack(clock := Clock())
        slack.add_user(UNTIED)
        slack.add_channel("C1")
        bot = World(folder, f"sqlite:///{folder}/store.db", clock, slack)
        forge = (OnGitea if kind == "gitea" else OnGitHub)(server, folder)
        print(dict(run_upheaval(bot, forge, int(steps), int(seed))))
        bot.close()
        slack.close()


if __name__ == "__main__":
    main(*sys.argv[1:])
