"""What each identity says about its owner, worked out once for the joining rules."""

import re
from collections.abc import Iterable

from profiles.name_likeness import is_given_name
from profiles.names import (
    forge_account,
    full_name_key_of_words,
    is_personal_address,
    is_placeholder,
    name_words,
    without_remarks,
    word_set,
)
from profiles.people import Identity, Kind
from profiles.robots import kind_of

# Anyone can have an address here, so two of them make no colleagues.
_PUBLIC_PROVIDERS = word_set("""
    126 139 163 aliyun aol att bk btinternet comcast daum disroot duck email fastmail foxmail free freenet
    gmail gmx googlemail hanmail hey hotmail icloud inbox interia laposte libero list live mac mail mailbox
    me msn naver o2 onet orange outlook pm pobox posteo proton protonmail qq rambler rediffmail riseup
    rocketmail seznam sina sohu t-online tuta tutanota ukr users verizon wanadoo web wp ya yahoo yandex yeah
    ymail zoho
""")
_ACADEMIC_HOST = re.compile(r"\.(?:edu|ac)(?:\.|$)")
_TITLES = word_set("dr jr mr mrs ms phd prof sr")
_CAPITALISED_WORD = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)?")
_FIRST_IDEOGRAPH = "\u2e80"


class Alias:
    """One name and address of an identity: its own, or what a .mailmap makes of it."""

    __slots__ = ("address", "full_name", "handle", "is_personal", "login", "name", "number", "owner", "words")

    def __init__(self, owner: int, name: str, email: str) -> None:
        self.owner = owner  # the identity's position in the list that is being joined
        self.name = name = name.strip()
        self.address = email.strip().lower()
        self.is_personal = is_personal_address(email)
        self.number, self.login = forge_account(email)
        if "@" in name or "," in name:
            name = _as_spoken(name)
        words = name_words(name)
        self.words = [] if is_placeholder(words) else words
        self.full_name = full_name_key_of_words(name, words)
        # A name of one piece, which may be a login or a lone first name.
        self.handle = ""
        if self.words and (self.full_name is None or " " not in name):
            # Transliteration gives one spelling to many different Chinese names.
            self.handle = name if max(name) >= _FIRST_IDEOGRAPH else "".join(words)

    @property
    def mailbox(self) -> str:
        return self.login or self.address.partition("@")[0].partition("+")[0]

    @property
    def host(self) -> str:
        return self.address.rpartition("@")[2]

    @property
    def company(self) -> str | None:
        host = self.host
        if not self.is_personal or host.partition(".")[0] in _PUBLIC_PROVIDERS or _ACADEMIC_HOST.search(host):
            return None
        return host

    @property
    def is_capitalised_word(self) -> bool:
        """Written as first names are, unlike `ann`, `ann42` or `AnnLee`."""
        name = without_remarks(self.name)
        return name.istitle() and _CAPITALISED_WORD.fullmatch(name) is not None

    @property
    def long_words(self) -> list[str]:
        """The name without initials, titles and numbers."""
        return [word for word in self.words if len(word) > 1 and word not in _TITLES and not word.isdigit()]


def _as_spoken(name: str) -> str:
    """`Lee, Ann` as `Ann Lee`, and a name that is an address as its mailbox."""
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
        if mapped := {sighting.mapped for sighting in identity.sightings if sighting.mapped}:
            for name, email in sorted(mapped):
                is_unchanged = name == identity.name and email == identity.email
                aliases.append(aliases[0] if is_unchanged else Alias(position, name, email))
        kind = kind_of(name, email)
        if identity.from_page:
            # No heading has an address, so its lack is no sign of a tool.
            kind = Kind.PERSON if aliases[0].is_capitalised_word else kind
            self.pages.append(aliases[0])
        else:
            (self.authors if kind is Kind.PERSON else self.robots).extend(aliases)
        self.kinds.append(kind)
        self.aliases.append(aliases)

    def is_first_name(self, word: str) -> bool:
        return word in self._first_words or is_given_name(word)

    def is_lone_first_name(self, alias: Alias) -> bool:
        return not alias.full_name and (alias.is_capitalised_word or self.is_first_name(alias.handle))

    def repos(self, alias: Alias) -> list[str]:
        return [sighting.repo for sighting in self.identities[alias.owner].sightings]

    def organizations(self, alias: Alias) -> set[str]:
        """Repository owners, ownerless repositories and company mail domains."""
        found = {"".join(repo.rpartition("/")[:2]) or repo for repo in self.repos(alias)}
        if company := alias.company:
            found.add(f"@{company}")
        return found


def _is_spaced(alias: Alias) -> bool:
    return alias.full_name is not None and not alias.handle


def _canonical_order(identity: Identity) -> tuple[str, str, list[str]]:
    repos = sorted(sighting.repo for sighting in identity.sightings) if identity.from_page else []
    return identity.name, identity.email, repos
