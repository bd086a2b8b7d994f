"""What each identity says about its owner, worked out once for the joining rules."""

import re
from collections.abc import Hashable, Iterable
from functools import lru_cache
from typing import TypeVar

from domain.people.model import Identity, Kind
from domain.people.name_likeness import is_given_name, names_agree
from domain.people.names import (
    forge_account,
    full_name_key_of_words,
    is_personal_address,
    is_placeholder,
    name_words,
    unspaced_spellings,
    without_remarks,
    word_set,
)
from domain.people.robots.kinds import kind_of
from domain.people.signatures import as_signed

Key = TypeVar("Key", bound=Hashable)

# Anyone can have an address here, so two of them make no colleagues.
_PUBLIC_PROVIDERS = word_set("""
    126 139 163 aliyun aol att bk btinternet comcast daum disroot duck email fastmail foxmail free freenet
    gmail gmx googlemail hanmail hey hotmail icloud inbox interia laposte libero list live mac mail mailbox
    me msn naver o2 onet orange outlook pm pobox posteo proton protonmail qq rambler rediffmail riseup
    rocketmail seznam sina sohu t-online tuta tutanota ukr users verizon wanadoo web wp ya yahoo yandex yeah
    ymail zoho
""")
ROLE_MAILBOXES = word_set("""
    admin build builds ci code contact dev developer developers devops devs engineering git github hello
    help info it mail maintainers office opensource ops oss release security shared staff support team user
""")
_GROUP_WORDS = word_set(
    "admins crew developers devops devs engineering group maintainers ops shared squad staff team"
)
_SUFFIXES = word_set("ag co corp esq gmbh ii iii inc iv llc ltd md")
_ACADEMIC_HOST = re.compile(r"\.(?:edu|ac)(?:\.|$)")
_TITLES = word_set("dr jr mr mrs ms phd prof sr")
_CAPITALISED_WORD = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)?")
_LONGEST_NAME = 200  # characters
_FIRST_IDEOGRAPH = "\u2e80"


class Alias:
    """One name and address of an identity: its own, or what a .mailmap makes of it."""

    def __init__(self, owner: int, name: str, email: str) -> None:
        self.owner = owner  # the identity's position in the list that is being joined
        is_on_no_domain = email.endswith("(none)")
        name, email = as_signed(name, email)
        self.name, self.address = name, email.lower()
        self.is_personal = is_personal_address(email) and not is_on_no_domain
        self.number, self.login = forge_account(email) if "noreply" in self.address else (None, None)
        mailbox, _, self.host = self.address.partition("@")
        self.mailbox = self.login or mailbox.partition("+")[0]
        # A relay, such as a mailing list, signs as "Ann Lee via List".
        name = name.partition(" via ")[0]
        if "@" in name or "," in name:
            name = _as_spoken(name)
        words, self.characters = name_words(name), ""
        self.words = [] if is_placeholder(words) else words
        self.full_name = full_name_key_of_words(name, words)
        # "Ann L" is hardly more than a first name.
        self.has_full_name = self.full_name is not None and len(self.long_words) > 1
        # A name of one piece, which may be a login or a lone first name.
        self.handle = ""
        if spellings := unspaced_spellings(name):
            # It has no spaces to show its parts, and transliteration gives many names one spelling.
            self.characters = spellings[0]
            if len(self.characters) > 2 or len(spellings) > 1:
                self.full_name, self.has_full_name = self.characters, True
                return
        if self.words and (self.full_name is None or " " not in name):
            # Transliteration gives one spelling to many different Chinese names.
            self.handle = "".join(words) if name.isascii() or max(name) < _FIRST_IDEOGRAPH else name

    @property
    def company(self) -> str | None:
        return self.host if self.is_personal and _is_company(self.host) else None

    @property
    def is_capitalised_word(self) -> bool:
        """Whether the name is written as first names are, unlike `ann`, `ann42` or `AnnLee`."""
        name = without_remarks(self.name)
        return name.istitle() and _CAPITALISED_WORD.fullmatch(name) is not None

    @property
    def long_words(self) -> list[str]:
        """The name without initials, titles and numbers."""
        return [word for word in self.words if len(word) > 1 and word not in _TITLES and not word.isdigit()]


def is_role_mailbox(mailbox: str) -> bool:
    return mailbox in ROLE_MAILBOXES or not _GROUP_WORDS.isdisjoint(re.split(r"[-_.]", mailbox))


def given_name_first(name: str) -> str:
    """Turns `Lee, Ann` into `Ann Lee`. Any other name with a comma, such as `Ann Lee, Jr.`, stays."""
    if len(name) > _LONGEST_NAME:
        return name
    found = re.fullmatch(r"([^\d,()\[\]@]+), *([^\d,()\[\]@]+?)( *[(\[].*)?", name)
    if not found or (_TITLES | _SUFFIXES).issuperset(name_words(found[2].replace(".", ""))):
        return name
    has_two_full_parts = " " in found[1].strip() and " " in found[2]
    if has_two_full_parts or unspaced_spellings(name):
        return name
    return f"{found[2]} {found[1].strip()}{found[3] or ''}"


def _as_spoken(name: str) -> str:
    """Turns `Lee, Ann` into `Ann Lee`, and a name that is an address into its mailbox."""
    name = without_remarks(name).partition("@")[0]
    surname, _, given = name.partition(",")
    return name if _TITLES.issuperset(name_words(given)) else f"{given} {surname}"


class Clues:
    """Identities in an order that depends on neither their ids nor the order they came in."""

    def __init__(self, identities: Iterable[Identity]) -> None:
        self.identities = sorted(identities, key=_canonical_order)
        self.kinds: list[Kind] = []
        self.aliases: list[list[Alias]] = []  # for each identity: its own, then the mapped ones
        self.authors: list[Alias] = []  # of people in git
        self.robots: list[Alias] = []
        self.pages: list[Alias] = []
        for position, identity in enumerate(self.identities):
            self._add(position, identity)
        self._first_words = {alias.words[0] for alias in self.authors + self.pages if _is_spaced(alias)}

    def _add(self, position: int, identity: Identity) -> None:
        name, email = identity.name, identity.email
        aliases = [Alias(position, name, email)]
        # The last of these is left in `name` and `email`, so a .mailmap decides the kind.
        for name, email in sorted({seen.mapped for seen in identity.sightings if seen.mapped}):
            is_unchanged = name == identity.name and email == identity.email
            aliases.append(aliases[0] if is_unchanged else Alias(position, name, email))
        kind = kind_of(name, email)
        if identity.from_page:
            # No heading has an address, so its lack is no sign of a tool.
            kind = Kind.PERSON if aliases[0].is_capitalised_word else kind
            self.pages.append(aliases[0])
        else:
            (self.authors if kind is Kind.PERSON else self.robots).extend(_as_evidence(aliases))
        self.kinds.append(kind)
        self.aliases.append(aliases)

    def is_first_name(self, word: str) -> bool:
        return word in self._first_words or is_given_name(word)

    def is_lone_first_name(self, alias: Alias) -> bool:
        return not alias.full_name and (alias.is_capitalised_word or self.is_first_name(alias.handle))

    def repos(self, alias: Alias) -> list[str]:
        return [sighting.repo for sighting in self.identities[alias.owner].sightings]

    def organizations(self, alias: Alias) -> set[str]:
        """Returns the alias's repository owners, ownerless repositories and company mail domain."""
        found = {_owner(sighting.repo) for sighting in self.identities[alias.owner].sightings}
        if company := alias.company:
            found.add(f"@{company}")
        return found


@lru_cache(maxsize=4096)
def _is_company(host: str) -> bool:
    return host.partition(".")[0] not in _PUBLIC_PROVIDERS and not _ACADEMIC_HOST.search(host)


@lru_cache(maxsize=4096)
def _owner(repo: str) -> str:
    """The organization at the top, however deep its groups go."""
    return repo[: repo.find("/") + 1] or repo


def _as_evidence(aliases: list[Alias]) -> list[Alias]:
    """A name that .mailmap replaces with quite another may be somebody else's, so it is no evidence."""
    if len(aliases) == 1:
        return aliases
    own, *mapped = aliases
    if own.full_name and not any(names_agree(own.words, alias.words) for alias in mapped):
        own = Alias(own.owner, mapped[0].name, own.address)
    return list(dict.fromkeys([own, *mapped]))


def matches(keyed: Iterable[tuple[Key, Alias]]) -> dict[Key, list[Alias]]:
    """Groups aliases by key, and returns the groups that have several."""
    first: dict[Key, Alias] = {}
    several: dict[Key, list[Alias]] = {}
    for key, alias in keyed:
        if (earlier := first.setdefault(key, alias)) is not alias:
            several.setdefault(key, [earlier]).append(alias)
    return several


def _is_spaced(alias: Alias) -> bool:
    return alias.full_name is not None and not alias.handle


def _canonical_order(identity: Identity) -> str:
    if identity.from_page:
        return "\0".join([identity.name, "", *sorted(sighting.repo for sighting in identity.sightings)])
    return f"{identity.name}\0{identity.email}\0{identity.account if identity.is_account else ''}"
