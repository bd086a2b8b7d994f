"""Keeps secrets out of the index, so that no search can confirm one."""

import re

_SECRET_FILE = re.compile(
    r"(?:^|/)(?:\.env(?:rc|[._-][^/]*)?|[^/]*\.env|\.?(?:netrc|npmrc|pypirc|pgpass|htpasswd)|\.git-credentials"
    r"|id_(?:rsa|dsa|ecdsa|ed25519)[^/]*|(?:[^/]*[._-])?(?:secrets?|credentials)(?:\.(?:ya?ml|json|toml|ini|txt|properties|xml))?"
    r"|[^/]*\.(?:pem|key|crt|cer|pfx|ppk|asc|gpg|keystore|kdbx|tfvars|tfstate|ovpn))$|(?:^|/)\.(?:ssh|aws|gnupg)/"
    r"|(?:^|/)(?:secrets|credentials)/(?:[^.]+|.*\.(?:txt|ya?ml|json|toml|ini|conf))$",
    re.I,
)
_KEY_BLOCK = re.compile(r"-----BEGIN [A-Z ]*KEY[A-Z ]*-----.*?(?:-----END|\Z)", re.S)
_NAME = r"(?:passw(?:or)?d|passphrase|_pass(?![a-z])|_pwd|secret|token|_key|apikey)\w{0,100}+"
_STRINGS = r"""(?:\s*+[a-z]?(?:\"\"\"[^"]{0,2000}+\"\"\"|"[^"\n]*+"|'[^'\n]*+'))++"""
_ASSIGNED = re.compile(
    rf"""{_NAME}(?:
      ["']?[ \t]*+:[ \t]*+[|>][+-]?\n(?P<block>(?P<indent>[ \t]++)[^\n]*+(?:\n(?P=indent)[^\n]*+)*+)  # YAML
    | ["']?(?:[ \t]++[\w\[\]]++)?[ \t]*+(?::=|=>|[:=])[ \t]*+(?P<value>[(\\]?{_STRINGS}[^\n]*+|[^\n]++)
    | >(?P<element>[^<]{{1,500}}+)</
    | [ \t]++(?P<quoted>"[^"\n]*+")  # as after `#define`
    )""",
    re.VERBOSE,
)
_IN_URL = re.compile(r"://[^\s/:@]{0,100}+:(?P<password>[^\s/@]{1,200}+)@")
_IN_DOCKERFILE = re.compile(rf"\nenv [a-z\d_]*?{_NAME} (?P<value>[^\n]++)")
_LONG_RUN = re.compile(r"(?<![\w+/=-])[\w+/=-]{20,}+", re.ASCII)
_SNAKE_CASE = re.compile(
    r"_*+[a-z\d]{1,12}+(?:_++[a-z\d]{1,12}+){2,}|_*+[A-Z\d]{1,12}+(?:_++[A-Z\d]{1,12}+){2,}"
)
_CHANGE_OF_KIND = re.compile(r"[a-zA-Z](?=\d)|\d(?=[a-zA-Z])|[a-z](?=[A-Z].?[A-Z\d])")


def is_secret_file(path: str) -> bool:
    return _SECRET_FILE.search(path) is not None


def without_secret_values(text: str) -> str:
    """Every line keeps its number."""
    if "-----BEGIN" in text:
        text = _KEY_BLOCK.sub(lambda block: "\n" * block[0].count("\n"), text)
    # Lower case is quicker to search than to match in any case. Outside ASCII it may change the length.
    lowered = text.encode("ascii", "replace").lower().decode()
    found = (each for pattern in (_ASSIGNED, _IN_URL, _IN_DOCKERFILE) for each in pattern.finditer(lowered))
    values = sorted(each.span(each.lastindex or 0) for each in found)
    kept, done = [], 0
    for start, end in values:
        kept += [text[done:start], "\n" * text.count("\n", max(done, start), end)]
        done = max(done, end)
    return _LONG_RUN.sub(_unless_random, "".join([*kept, text[done:]]))


def _unless_random(run: re.Match[str]) -> str:
    """A long name changes between letters, digits and cases a few times, and a random token all along."""
    if _SNAKE_CASE.fullmatch(run[0]):
        return run[0]
    return " " if len(_CHANGE_OF_KIND.findall(run[0])) * 7 > len(run[0]) else run[0]
