"""Whether a name and address are a person's, a bot's or an AI tool's."""

import re

from domain.people.model import Kind
from domain.people.name_likeness import is_given_name
from domain.people.names import fold, forge_account, word_set
from domain.people.robots.known_tools import (
    AI_MAKERS,
    ALL_TOOL_NAMES,
    TOOL_NAMES,
    TOOL_VOCABULARY,
    TOOL_WORDS,
)
from domain.people.signatures import as_signed

_ALSO_PEOPLES_NAMES = word_set("dev high max mini")
_UNATTENDED_MAILBOX = re.compile(r"(?:[\w.]+[-_.+])?(?:agent|assistant|bot|no-?reply)|ai")
_AGENTS_MAILBOX = re.compile(r"(?!build|ci)[\w.]+[-_.+](?:agent|assistant)")
_AI_WORD = re.compile(r"\b(?:agent|ai|assistant|llm)\b")
# What a converter from CVS, Subversion or Mercurial signs for itself, or an exporter for a whole project.
_NOBODY_IN_PARTICULAR = re.compile(
    r"^\W*(?:no ?author|unknown author|(?:cvs|svn|hg|bzr|p4|tfs)2(?:svn|git|hg|bzr)|cvs-?fast-export"
    r"|git-(?:svn|p4|tfs|cvsimport)|convert-repo|moe migration)\W*$"
    r"|\w[ _-](?:team|authors|contributors|developers|maintainers|project)$"
)

# A name that ends in one of these is a job, whatever comes before.
_BOT_ENDINGS = word_set("automation autobuild autoroll autoroller bot bots buildbot ci cicd robot")
_BOT_PRODUCTS = word_set("""
    allcontributors appveyor bors buildkite circleci codecov copybara crowdin dependabot greenkeeper
    greenkeeperio mergify renovate renovatebot snyk teamcity transifex weblate
""")
# A name made of these alone, with one of the first set among them, is a machine's.
_MACHINES = word_set("action actions automated buildmaster builder daemon jenkins pipeline pipelines")
_MACHINE_WORDS = _MACHINES | word_set("""
    admin agent auto azure build ci commit deploy git github gitlab job release runner server service
    system user worker
""")
_BOT_PHRASE = re.compile(
    r"\b(?:service (?:account|user)|(?:build|ci) (?:agent|runner|server|service|system|user)"
    r"|github actions?|semantic release|release please|merge queue|travis ci|^svc)\b"
)
_BOT_HINT = re.compile(r"service|build|ci |action|release|queue|travis|svc")
# Surnames and given names end in "bot" too: Abbot, Talbot, Chabot, Rabot.
_FAMILY_NAME = re.compile(
    r"(?:ab|tal|ca|cha|ra|sa|ja|la|tri|ri|thi|the|ti|phi|bar|gar|her|tur|cor|li|le|ge)bot$"
)
WORD = re.compile(r"[a-z]+|\d[a-z\d]*")
_CAMEL_BOT = re.compile(r"[A-Za-z]Bot\b")
_SIGNS = ALL_TOOL_NAMES | _BOT_ENDINGS | _BOT_PRODUCTS | _MACHINES


def kind_of(name: str, email: str) -> Kind:
    """Judge by the name first: people do commit under a bot's address, and work for AI companies."""
    name, email = as_signed(name, email)
    folded, email = fold(name), email.lower()
    mailbox, _, host = email.partition("@")
    if not folded.strip():
        name = folded = forge_account(email)[1] or mailbox
    words = WORD.findall(folded)
    is_app = "[bot]" in folded or "[bot]" in mailbox
    if host in AI_MAKERS and (_UNATTENDED_MAILBOX.fullmatch(mailbox) or mailbox in TOOL_NAMES):
        return Kind.AI
    if (
        len(words) == 1
        and _AGENTS_MAILBOX.fullmatch(mailbox)
        and not (is_app or is_given_name(words[0]) or words[0] in _SIGNS | _MACHINE_WORDS)
    ):
        return Kind.AI
    if _NOBODY_IN_PARTICULAR.search(folded) or _is_named_after_host(words, host):
        return Kind.BOT
    if _is_product(words, mailbox, host) and not _is_ai_tool(folded, email, is_app):
        return Kind.AI if host.endswith(".ai") or _AI_WORD.search(f"{folded} {mailbox}") else Kind.BOT
    if not (is_app or "bot" in folded or not _SIGNS.isdisjoint(words) or _BOT_HINT.search(folded)):
        return Kind.BOT if _is_bot_mailbox(mailbox, words) else Kind.PERSON
    if _is_ai_tool(folded, email, is_app):
        return Kind.AI
    return Kind.BOT if is_app or _is_bot(name, words, mailbox) else Kind.PERSON


def _is_product(words: list[str], mailbox: str, host: str) -> bool:
    """Whether the name only repeats an address that nobody reads: `Acme Agent <noreply@acme.example>`."""
    if not words or host.startswith("users.noreply.") or not _UNATTENDED_MAILBOX.fullmatch(mailbox):
        return False
    in_address = WORD.findall(f"{mailbox} {host}")
    own = [word for word in words if word not in TOOL_WORDS]
    is_repeated = bool(own) and (set(own) <= set(in_address) or "".join(own) in in_address)
    # `Ann Lee <noreply@annlee.example>` keeps her address to herself.
    return is_repeated and (len(own) < len(words) or (len(own) == 1 and not is_given_name(own[0])))


def _is_named_after_host(words: list[str], host: str) -> bool:
    """Whether it is an exporter's name for any employee, as in `A Googler <…@google.com>`."""
    organization = host.partition(".")[0]
    is_employee = len(organization) > 4 and words[-1:] in ([f"{organization}r"], [f"{organization}er"])
    return is_employee and (len(words) == 1 or words[0] in ("a", "an"))


def _is_ai_tool(folded: str, email: str, is_app: bool) -> bool:
    # Aider appends "(aider)" to its user's name, and a model's details follow a tool's name in brackets.
    words = WORD.findall(folded.partition("(")[0])
    if ALL_TOOL_NAMES.isdisjoint(words):
        return False
    if is_app:
        return words[0] in TOOL_VOCABULARY
    others = [word for word in words if word not in ALL_TOOL_NAMES]
    if not all(word in TOOL_WORDS or word[0].isdigit() or len(word) == 1 for word in others):
        return False
    if not TOOL_NAMES.isdisjoint(words):
        # `codex42` is somebody's login.
        return len(words) == 1 or not folded.isalnum()
    if not (TOOL_WORDS - _ALSO_PEOPLES_NAMES).isdisjoint(others) or re.search(r"[ -]k?\d\.\d", folded):
        return True
    mailbox, _, host = email.partition("@")
    if not email:
        return words == ["claude"]
    is_own_mailbox = mailbox in words and host in AI_MAKERS
    return is_own_mailbox or mailbox in ("noreply", "no-reply") or mailbox.endswith(("-agent", "-cli"))


def _is_bot(name: str, words: list[str], mailbox: str) -> bool:
    words = [word for word in words if not word.isdigit()]
    if not words:
        return False
    if _BOT_PHRASE.search(" ".join(words)) or _CAMEL_BOT.search(name) or _is_bot_mailbox(mailbox, words):
        return True
    if _MACHINE_WORDS.issuperset(words) and not _MACHINES.isdisjoint(words):
        return not _is_own_surname(words, mailbox)
    if (words[0] in _BOT_PRODUCTS and (len(words) == 1 or words[0] != "bors")) or words[-1] == "weblate":
        return True
    if words[-1] in _BOT_ENDINGS:
        # Bot and Ci are surnames too, which their bearers' addresses tend to show.
        is_surname = len(words) == 2 and name.istitle() and words[-1] in ("bot", "ci")
        if words[-2:] in (["le", "bot"], ["de", "bot"]):
            return False
        return not (is_surname and (words[-1] == "ci" or mailbox in (words[0], ".".join(words))))
    if words[0] in ("bot", "robot", "jenkins", "ci") and not name.istitle() and "," not in name:
        return True
    # One word, as in `mergebot`; in a full name, such an ending is a surname's.
    is_login = " " not in name.strip() and "." not in name
    return is_login and words[-1].endswith("bot") and not _FAMILY_NAME.search(words[-1])


def _is_own_surname(words: list[str], mailbox: str) -> bool:
    """`Jenkins <ann.jenkins@…>` is Ann."""
    given, dot, surname = mailbox.partition(".")
    return bool(dot) and [surname] == words and given not in _MACHINE_WORDS


def _is_bot_mailbox(mailbox: str, words: list[str]) -> bool:
    """Whether a project's or product's one-word name stands over an address such as `bot@`."""
    return len(words) == 1 and mailbox in ("bot", "robot", "automation", "action", "actions", "buildbot")
