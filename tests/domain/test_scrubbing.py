"""Every secret here is invented."""

import time

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from domain.scrubbing import scrub

GITHUB = "ghp_" + "a1B2c3" * 6
WITH_A_PASSWORD = [
    "Set password = {} for staging",
    "password={}",
    "Rotate the password: {}",
    "the password is '{}'",
    "app:\n  password: a {} of mine\n  name: app",
    "password: |\n  a {0}\n  b {0}\nname: app",
    'password = (\n    "a {0}"\n    "b {0}"\n)',
    'DB_PASS = "{}"',
    'password: str = "{}"',
    'var password string = "{}"',
    'if password == "{}":',
    'headers["password"] = "{}"',
    '{{"clientSecret": "{}"}}',
    r"{{\"password\":\"{}\"}}",
    '#define API_KEY "{}"',
    'STRIPE_KEY = "{}"',
    "define('DB_PASSWORD', '{}');",
    'properties.put("password", "{}");',
    'os.environ.get("DB_PASSWORD", "{}")',
    'password = os.getenv("DB_URL") or "{}"',
    "const token = process.env.TOKEN || '{}'",
    "${{DB_PASSWORD:-{}}}",
    "Server=db;Uid=me;Pwd={};",
    "run --user me --password {} --fast",
    "run --api-token={}",
    "CREATE USER me WITH PASSWORD '{}';",
    "CREATE USER me IDENTIFIED BY '{}';",
    "env:\n- name: DB_PASSWORD\n  value: {}\n",
    '[{{"name": "API_TOKEN", "value": "{}"}}]',
    '<add key="password" value="{}"/>',
    "<password>{}</password>",
    "FROM scratch\nENV DB_PASSWORD {}\n",
    "redis://:{}@db",
    "https://example.com/hook?token={}",
    "mysql -u root -p{} shop",
    "curl -u me:{} example.com",
    "Authorization: Basic {}",
    "-----BEGIN RSA PRIVATE KEY-----\n{}\n-----END RSA PRIVATE KEY-----",
]


@pytest.mark.parametrize("template", WITH_A_PASSWORD)
@pytest.mark.parametrize("password", ["marlinspike", "Tr0ub4dor-3"])
def test_a_named_secret_goes(template, password):
    scrubbed = scrub(template.format(password))
    assert (password in scrubbed, "***" in scrubbed) == (False, True), scrubbed


@pytest.mark.parametrize(
    "token", [GITHUB, "xoxb-1234-5678-invented", "AKIA" + "INVENTED" * 2, "x9Kq2Lm8Zr4Tb7Vw1Nc5Hd3Fs6"]
)
def test_a_token_goes_without_a_name_and_the_rest_stays(token):
    assert scrub(f"Use {token} for the pump.") == "Use *** for the pump."


def test_a_hash_goes_only_where_it_is_called_a_secret():
    sha = "3f786850e387550fdab836ed7e6dc881de23001b"
    assert scrub(f"Revert {sha}, whose token is {sha}") == f"Revert {sha}, whose token is ***"


@pytest.mark.parametrize(
    "text",
    [
        "token: renew it before it ends",
        "password: add a strength meter",
        "Fix the password reset form",
        "Document the --password option",
        "SyntaxError: Unexpected token 'export'",
        "invalid token: expected a number",
        "Use primary_key=True for ids",
        "tokenizer = load_words(path)",
        'token = os.environ["GITHUB_TOKEN"]',
        "PWD=/home/ci/app",
        "at build_tools/gfx1151/x86_64-linux-gnu/Base64UrlEncoder2D.cpp:12",
        "https://git.example.com/acme/app/commit/3f786850e387550fdab836ed7e6dc881de23001b",
    ],
)
def test_ordinary_text_stays(text):
    assert scrub(text) == text


@settings(derandomize=True, max_examples=200)
@given(st.lists(st.sampled_from([*WITH_A_PASSWORD, GITHUB, "\n", "İ", '"', " "])))
def test_lines_keep_their_numbers(pieces):
    text = "".join(piece.format("marlinspike") for piece in pieces)
    assert scrub(text).count("\n") == text.count("\n")


def test_blocks_within_blocks_are_scrubbed_quickly():
    started = time.process_time()
    assert "hunter22" not in scrub("  api_key: |\n" * 30_000 + "  hunter22")
    assert time.process_time() - started < 5
