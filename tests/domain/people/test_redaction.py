import random
import unicodedata

import pytest

from domain.people.names import fold
from domain.people.redaction import REDACTED, HashedIdentities, fingerprint, marks_of

# Invented, like every name here.
NAMES = [
    "Una Yılmaz",
    "bell quarrier",
    "José María de la Peña",
    "Siobhán O'Rourke",
    "Jean-Luc Ménard",
    "Иван Петров",
    "अनिल शर्मा",
    "نور حداد",
]
GAPS = [" ", "  ", "\u00a0", "\t", "\n", "-", "_", ".", "\u2009", "\u3000"]
FORMS = [str, str.lower, str.upper, str.title, fold, lambda text: unicodedata.normalize("NFD", text)]
FRAMES = [
    "{}",
    "Thank {} for it",
    "cc @{}",
    "{}-style loops",
    "{}'s idea",
    "({})",
    "感谢{}的建议",
    "fix/{}/pump",
    "*{}*,",
]


def hiding(name, email=""):
    return HashedIdentities("salt", dict.fromkeys(marks_of("salt", name, email), 1))


@pytest.mark.parametrize("name", NAMES)
def test_every_spelling_of_a_name_goes_and_the_rest_stays(name):
    rng, hidden = random.Random(name), hiding(name)
    for _ in range(200):
        words = rng.choice(FORMS)(name).split()
        words = [words[-1], *words[:-1]] if rng.random() < 0.2 else words
        frame = rng.choice(FRAMES)
        assert hidden.redact(frame.format(rng.choice(GAPS).join(words))) == frame.format(REDACTED), words


@pytest.mark.parametrize(
    ("name", "email", "text", "shown"),
    [
        ("王小明", "", "感谢王小明的建议", "感谢{}的建议"),
        ("王 小明", "", "小明 王 and 王小明", "{} and {}"),
        ("李明", "", "黎明之前, 李明", "黎明之前, {}"),
        ("김민수", "", "김민수님이 수정", "{}님이 수정"),
        ("ジョン・スミス", "", "ジョンスミスさん", "{}さん"),
        ("สมชาย ใจดี", "", "ขอบคุณสมชาย ใจดีมาก", "ขอบคุณ{}มาก"),
        ("Una B. Yilmaz", "", "Una Yilmaz and Una B Yilmaz", "{} and {}"),
        ("Una Yilmaz", "", "Una B. Yilmaz, not Una Berg", "{}, not Una Berg"),
        ("unayil", "", "from unayil/patch-1, unayil-style", "from {}/patch-1, {}-style"),
        ("Una", "7+una@users.noreply.github.com", "@Una says una cosa", "@{} says una cosa"),
        ("Una", "u@acme.example", "联系U@acme.example吧", "联系{}吧"),
        ("ubuntu", "root@localhost", "Build on ubuntu", "Build on ubuntu"),
    ],
)
def test_other_scripts_initials_and_logins(name, email, text, shown):
    assert hiding(name, email).redact(text) == shown.replace("{}", REDACTED)


def test_the_marks_of_format_0001_still_find_their_people():
    facts = [("name", "una yilmaz"), ("name", "ana maria reis"), ("handle", "wangxiaoming")]
    hidden = HashedIdentities("salt", {fingerprint("salt", *fact): 1 for fact in facts})
    assert (
        hidden.redact("una yilmaz; Ana Maria Reis; 感谢王小明") == f"{REDACTED}; {REDACTED}; 感谢{REDACTED}"
    )


def test_a_name_without_hints_is_found_beside_one_that_has_them():
    old = {mark for mark in marks_of("salt", "Una Yarrow", "") if ":" not in mark}
    both = HashedIdentities("salt", dict.fromkeys(old | marks_of("salt", "Ada Quill", ""), 1))
    assert both.redact("Thank Una Yarrow") == both.redact("Thank Ada Quill") == f"Thank {REDACTED}"
