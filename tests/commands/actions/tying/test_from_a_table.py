import time

import pytest

from domain.errors import UserError
from domain.people.account_table import read_table
from tests.support.command_line import run

CLEAN = "email,login\nzoë@acme.example,hnyx\nU012AB,rmenon\n"


@pytest.mark.parametrize(
    "saved",
    [
        CLEAN.encode(),
        CLEAN.replace("\n", "\r\n").encode("utf-8-sig"),
        CLEAN.replace(",", "\t").replace("\n", "\r\n").encode("utf-16"),
        CLEAN.replace(",", ";").encode("cp1252"),
        CLEAN.replace("\n", "\r").encode(),
        ("sep=;\n" + CLEAN.replace(",", ";")).encode(),
        '"hnyx", "zoë@acme.example" \n\n rmenon ,U012AB\n,\n'.encode(),
        "zoë@acme.example  hnyx\nU012AB rmenon".encode(),
        'username,email,name,GitHub\nz,zoë@acme.example,"Nyx, Zoë",hnyx\nr,U012AB,Ravi,rmenon,\n'.encode(),
        "Manager Email,Email,GitHub\nm@acme.example,zoë@acme.example,hnyx\nU9,U012AB,rmenon".encode(),
        "email,GitHub name,GitHub login\nzoë@acme.example,Zoe,hnyx\nU012AB,Ravi,rmenon".encode(),
        f"Our accounts\n\n{CLEAN}".encode(),
        f"# GitHub accounts\n{CLEAN}".encode(),
    ],
)
def test_however_it_was_saved_a_table_reads_the_same(saved):
    assert [row[1:] for row in read_table(saved)] == [("zoë@acme.example", "hnyx"), ("U012AB", "rmenon")]


@pytest.mark.parametrize(
    ("saved", "cause"),
    [
        (b"", "no rows"),
        (b"email,login\n", "no rows"),
        (b"PK\x03\x04\0\0", "Save it as CSV"),
        (b"a@b.example,x,y", "two columns"),
        (b"work mail,home mail,login\na@b.example,c@d.example,x", "two columns"),
    ],
)
def test_what_is_no_table_is_refused(saved, cause):
    with pytest.raises(UserError, match=cause):
        read_table(saved)


def test_a_row_is_never_guessed_at():
    assert read_table(b"email,username,github\nU012AB,ravi,")[0].login == ""
    assert read_table(b"ada.gmail.com,ada\nU012AB,ravi")[0][1:] == ("ada.gmail.com", "ada")


@pytest.mark.parametrize(
    "saved",
    [b"a@b.example,x" + b"," * 50_000 + b"\na@b.example,x" * 5000, b"slack" * 20_000 + b",b\na@b.example,x"],
    ids=["one wide row", "a long heading"],
)
def test_a_lopsided_table_is_read_quickly(saved):
    started = time.process_time()
    assert read_table(saved)[-1][1:] == ("a@b.example", "x")
    assert time.process_time() - started < 3


def sees_secret(bot, user):
    return "skunkworks" in bot.members.command("/who-knows stealth", user).text


@pytest.mark.both_databases
def test_a_table_ties_members_whom_the_bot_has_not_met_yet(company):
    company.slack.add_user("UNEW", "New@acme.example")
    table = company.write("logins.csv", "email,login\nnew@ACME.example,@HNyx\nU1,olga\nU1,olga\n")
    assert "2 members in all, 2 of them anew" in run(company.environment, "account", "--from", table).stdout
    assert [sees_secret(company, each) for each in ("UNEW", "U1", "UBRUNO")] == [True, True, False]
    assert "0 of them anew" in run(company.environment, "account", "--from", table).stdout


def test_each_bad_row_is_named_and_nobody_is_tied(company):
    rows = ["U1,hnyx", "nobody@acme.example,olga", "UADMIN,stranger", "UOWNER,", "UBRUNO,hnyx", "U1,olga"]
    done = run(company.environment, "account", "--from", company.write("logins.csv", "\n".join(rows)))
    named = [number for number in range(1, 7) if f"Line {number}: " in done.stderr]
    assert (done.returncode, named, sees_secret(company, "U1")) == (1, [2, 3, 4, 5, 6], False)
