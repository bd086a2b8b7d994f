"""Invented samples of each parser's input."""

from commands.language.table import COMMANDS
from tests.support.pages import page

CLUES = [
    "Traceback:\n  File \"/srv/site-packages/app/pump.py\", line 12, in start\nValueError: no pump 'a1'",
    "at com.acme.Pump.start(Pump.java:12)\nCaused by: at Pump.stop (C:\\src\\pump.js:12:3)",
    "src/pump.c:12:3: error: in pump_start() https://x.example/acme/rocket/blob/main/a.c#L3-L9",
    "hey <@U1> :wave: who knows acme/rocket#12, PR 7, ABC-123, 0a1b2c3d or Pump::startUp()? "
    "thanks, Ada Quill",
    "https://u:p@x.example/a/b/-/merge_requests/4 点火の順序 HTTP/3 C++ ada@acme.example",
]
QUESTIONS = [
    "who last touched engine/pump.c in acme/rocket other than Ada Quill since March 2025?",
    "what is Bruno working on? what happened in rocket between v1.0..v2.0",
    "who should review #12, and why was `pump_start` reverted last 3 weeks",
    "ok thanks, what about on linux? anyone else",
    '/who-knows "fuel pump" not:Ada repo:rocket path:engine since:90d ```Error: no pump```',
    "/contributor-digest subscribe acme/* every:week day:monday 4 July 2026 to Q3 2026",
    *(
        f"{command.name} {usage.verb} rocket 2025-05"
        for command in COMMANDS.values()
        for usage in command.usages
    ),
]
LOG = (
    f"{'a' * 40} 1700000000\0Ada\0ada@acme.example\0Bo\0bo@acme.example\0"
    '[x] fix(pump)!: Revert "Bump a to 1.2" (#12)\0'
    "This reverts commit 0a1b2c3d, so that it starts. <!-- a -->\nCloses #4 https://x.example/a ABC-123\n"
    "Co-authored-by: Bo <bo@acme.example>\nReviewed-by: @cy, Di Vale (all)\nGenerated with token=x\n\0"
    f"\n:100644 100644 {'b' * 40} {'c' * 40} R090\0old.c\0new.c\0:000000 160000 0 {'c' * 40} A\0sub\0"
    "1\t2\t\0old.c\0new.c\0-\t-\tsub\0"
)
OWNERS = (
    "# Owners\n* @acme/all\n/docs/**/*.md ada@acme.example\ndocs/a\\ b/ @bo # why\n^[Docs][2] @cy\n!*.lock\n"
    "a/*/a*a/** @di\n(a+)+/.*\\\\.go{1,2} @di\nAda <ada@acme.example> A <a@home.example>\n"
)
SOURCE = (
    "export const f = async (a) => {\n  throw new Error(`no ${a} here`)\n}\nstatic int *g(int "
    "(*a)(), b) {\n}\n"
    "class A(B):\n    def c(self):\n        api_key = 'x' + \"%s y\"\n#define D 1\n"
    "password: |\n  x\n-----BEGIN KEY-----\nAb1\n-----END http://u:p@x <token>a</token> some plain words\n"
)
_PAGE = page("Gwen Ashgrove", "acme/station")
PAGES = [_PAGE, f"<html><body><p>{'</p><p>'.join(_PAGE.splitlines())}"]
TEACHING = [
    "hi, don't ask me about the fuel pump any more, thanks",
    "you can ask me anything about engine/pump.c",
    "I'm on parental leave, back 4 July 2026",
    "no, ask <@U1|ada> about billing instead",
    "Ada Quill is now the contact for acme/rocket",
    "assign the fuel pump to Bruno Vale",
    "that's wrong :cry: what am I suggested for?",
    "who broke the pump between v1.2 and v1.3? it worked in 1.2.0",
]
TABLES = [
    'sep=;\r\nMembers\r\nName;Slack e-mail;GitHub login\r\n"Quill; Ada";ada@acme.example;aquill\r\n',
    "# Ties\nemail,github\nada@acme.example,aquill\nU012AB,rmenon\n",
    "| aquill | ada@acme.example |\n| rmenon | U012AB |\n",
    "ada@acme.example aquill\nU012AB @rmenon\n",
]
CHANGELOGS = [
    "# Changelog\n## [Unreleased]\n## [1.2.0-rc.1] - 2025-05-01\nThis release makes the pump start sooner.\n"
    "### Added\n- **BREAKING:** A `pump` ([#12](https://x.example/a/b/pull/12), 0a1b2c3d) by @ada in #13\n"
    "  that wraps. More.\n```\ncode\n```\n- [Contents](#a)\n[1.2.0]: https://x.example/a\n",
    "Version 2.0\n===========\n\nBug fixes:\n\n"
    "* :pr:`12`: Start :func:`~a.b` `soon <https://x.example>`_ (GH-4)\n",
    '---\n"pump": minor\n---\n\nStart the pump sooner, thanks to @ada\n',
]
COMMIT_MESSAGES = [
    "Merge commit from fork\nStop a path traversal in the pump. More.\n\n"
    "Fixes: CVE-2025-1234 GHSA-aaaa-bbbb-cccc",
    "wip (#12)\n* fix(pump)!: drop support for 1.2\n- tests\n\n"
    "BREAKING CHANGE: none\nAssisted-by: Claude Code",
    "Merge pull request 'Relicense to MIT' (#3) from a/b\nSee merge request a/b!3\nCloses #4",
    "Merge branch 'a' into 'main'\nBump version from 1.1 to v1.2.0-rc.1\n\nReviewed-by: Bo <bo@acme.example>",
]
SECRETS = [
    "db_password = 'hunter22' api_key: |\n  a1\nsecret=a or \"b\" --token abc12345 the password is x1y2z3a",
    'curl -u a:b https://u:p@x.example mysql -pabc Authorization: Bearer abc12345 {"token", "a" "b"}',
    "-----BEGIN KEY-----\nAb1\n-----END KEY----- <secret>a</secret> "
    "ghp_abcd1234 eyJabcdefghij.aB3dE5gH7jK9mN1pQ3sT5",
]
SLACK_TEXT = (
    "<@U1|ada> *who* knows <https://x.example/a?b=1&amp;c|x.example/a> or <http://setup.py|setup.py>?\n"
    "<!here> <mailto:a@acme.example|a> <#C1|dev> &lt;b&gt; :wave:\n"
    "```Error: no pump```\n[no preview available]"
)
SIGNATURES = [
    "Quill, Ada (Ops) and Dr Bruno Vale via List\n12+ada@users.noreply.github.com",
    "=?UTF-8?q?Zo=C3=AB_Vale?=\nzoe at acme dot example",
    "ACME\\deployBot [bot]\nci-agent@0a1b2c3d-0a1b-0a1b-0a1b-0a1b2c3d4e5f",
    "=?utf-7?q?+2AA-=00?= & Bo\nbo%acme.example@gateway",
    "山田 太郎、Claude Code 4.5\nnoreply@acme.(none)",
]
NAMES = [
    "https://u:p@gitlab.x.example:8443/a/b/-/blob/rel/1/c.py?x=1#L3",
    "git@ssh.github.com:acme/rocket.git",
    "github.com/acme/rocket/tree/main/third_party/changelog.d/12.bugfix.rst",
    "docs/release-notes/v1.2.0-rc1.md",
    "charts/a/templates/secrets/.env.test_a.yml",
    "On holiday until Monday, no meetings",
]
ATTRIBUTES = (
    '*.c diff linguist-generated=true\n"a b/**/*.js" -linguist-vendored\n[attr]a !linguist-generated\n'
)
SUMMARY = "<think>Hm.</think>\n**Added** a well-tested `fuel_pump` in v2.5. It also fixed two great leaks!"
