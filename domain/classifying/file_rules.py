"""Which files people wrote, and so which can give them a language, a skill or expertise."""

import hashlib
import re
from typing import NamedTuple

from domain.git.path_patterns import PathPattern, compile_pattern
from domain.people.names import word_set

# People fill the first kind by hand, and may keep their own files there. A package manager fills the second.
_VENDOR_FOLDER = re.compile(r"(?:^|/)(?:_?vendor(?:ed|s)?|(?:third|3rd)[-_]?party)/", re.IGNORECASE)
_INSTALLED = re.compile(
    r"(?:^|/)(?:node_modules|bower_components|site-packages|\.yarn|godeps|carthage|(?-i:Pods))/",
    re.IGNORECASE,
)
_VENDORED = re.compile(f"{_VENDOR_FOLDER.pattern}|{_INSTALLED.pattern}", re.IGNORECASE)
_GENERATED = re.compile(
    r"""
    (?:^|/)(?:__generated__|generated|__snapshots__|__pycache__)/ | ^dist/
    | (?:^|/)(?:package-lock\.json|npm-shrinkwrap\.json|pnpm-lock\.yaml|packages\.lock\.json
        |go\.sum|go\.work\.sum|package\.resolved|\.terraform\.lock\.hcl|pylock\.toml|\.pnp\.c?js
        |gradlew(?:\.bat)?|mvnw(?:\.cmd)?|aclocal\.m4|config\.guess|config\.sub|ltmain\.sh
        |zz_generated[^/]*)$
    | (?:\.(?:lock|lockfile|snap|ambr|golden|pbxproj) | [.-]min\.(?:m?js|css) | \.(?:m?js|css)\.map
        | \.bundle\.js | \.pb\.(?:go|cc|h|swift) | \.pb\.gw\.go | _pb2(?:_grpc)?\.pyi? | _pb\.(?:js|d\.ts)
        | [._]generated\.\w+ | \.gen\.(?:go|ts) | \.designer\.(?:cs|vb) | \.(?:g|freezed)\.dart)$
    """,
    re.IGNORECASE | re.VERBOSE,
)
_BINARY = word_set(
    "png jpg jpeg gif bmp ico icns webp avif tif tiff psd heic pdf docx xlsx pptx xls ppt odt "
    "zip gz tgz bz2 xz zst 7z rar tar jar war whl egg deb rpm apk dmg iso nupkg "
    "exe dll so dylib a o obj lib pdb class pyc wasm bin lockb ttf otf woff woff2 eot "
    "mp3 mp4 wav ogg flac mov avi webm mkv mo sqlite sqlite3 db der p12 jks "
    "npy npz pkl pickle h5 hdf5 parquet onnx pt safetensors"
)
_ATTRIBUTE_LINE = re.compile(r'\s*(?:"((?:[^"\\]|\\.)*)"|([^\s#]\S*))\s+(.*)')
_LINGUIST = re.compile(r"([-!]?)linguist-(generated|vendored)(?:=(.*))?")


class _Override(NamedTuple):
    pattern: PathPattern
    # None hands the decision back to the defaults, as `!attribute` does.
    value: bool | None


class FileRules:
    """The default rules, as a repository's root `.gitattributes` amends them."""

    def __init__(self, gitattributes: str = "") -> None:
        self._overrides: dict[str, list[_Override]] = {"generated": [], "vendored": []}
        settings = []
        for text, attribute, value in _linguist_settings(gitattributes):
            if pattern := compile_pattern(text):
                self._overrides[attribute].append(_Override(pattern, value))
                settings.append((text, attribute, value))
        self.fingerprint: str = hashlib.sha256(ascii(settings).encode()).hexdigest()[:16]

    def is_authored(self, path: str) -> bool:
        """False for lock files, snapshots, binaries, and vendored, generated or minified files."""
        return self._is_authored(path, _VENDORED)

    def may_be_adopted(self, path: str) -> bool:
        """Whether nothing but its folder's name says that the file is somebody else's."""
        return (
            bool(_VENDOR_FOLDER.search(path))
            and not self.is_authored(path)
            and self._is_authored(path, _INSTALLED)
        )

    def _is_authored(self, path: str, vendored: re.Pattern[str]) -> bool:
        _, dot, ending = path.rpartition(".")
        return not (
            (dot and ending.lower() in _BINARY)
            or self._has("vendored", path, vendored)
            or self._has("generated", path, _GENERATED)
        )

    def _has(self, attribute: str, path: str, default: re.Pattern[str]) -> bool:
        overrides = reversed(self._overrides[attribute])
        value = next((value for pattern, value in overrides if pattern.matches_file(path)), None)
        return default.search(path) is not None if value is None else value


def _linguist_settings(gitattributes: str) -> list[tuple[str, str, bool | None]]:
    """Each setting's pattern, attribute and value, in the file's order."""
    settings = []
    for line in gitattributes.removeprefix("\ufeff").splitlines():
        parts = _ATTRIBUTE_LINE.match(line)
        if not parts or parts[0].lstrip().startswith("[attr]"):
            continue
        for word in parts[3].split():
            if setting := _LINGUIST.fullmatch(word):
                sign, attribute, text = setting.groups()
                value = None if sign == "!" else sign != "-" and text != "false"
                settings.append((parts[1] or parts[2] or "", attribute, value))
    return settings
