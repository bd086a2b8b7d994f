"""Files that exist to hold secrets. They are never read."""

import re

_SECRET_FILE = re.compile(
    r"(?:^|/)(?:\.env(?:rc|[._-][^/]*)?|[^/]*\.env|\.?(?:netrc|npmrc|pypirc|pgpass|htpasswd)|\.git-credentials"
    r"|id_(?:rsa|dsa|ecdsa|ed25519)[^/]*|(?:[^/]*[._-])?(?:secrets?|credentials)(?:\.(?:ya?ml|json|toml|ini|txt|properties|xml))?"
    r"|[^/]*\.(?:pem|key|crt|cer|pfx|ppk|asc|gpg|keystore|kdbx|tfvars|tfstate|ovpn))$|(?:^|/)\.(?:ssh|aws|gnupg)/"
    r"|(?:^|/)(?:secrets|credentials)/(?:[^.]+|.*\.(?:txt|ya?ml|json|toml|ini|conf))$",
    re.I,
)


def is_secret_file(path: str) -> bool:
    return _SECRET_FILE.search(path) is not None
