"""Search, names and kinds in scripts without spaces or case. Everybody here is invented."""

import pytest

from domain.classifying.kinds.classifier import CommitKind, commit_kind
from tests.support.pages import page
from tests.support.repos import ADA, BRUNO

pytestmark = pytest.mark.both_databases


@pytest.mark.parametrize(
    ("subject", "found", "not_found"),
    [
        (
            "新增Redis连接池",
            ["redis", "连接池", "连接", "池", "Redis连接池", "连接池的配置问题"],
            ["链接", "新池"],
        ),
        ("调度日志清理", ["日志", "调度 日志"], ["日子"]),
        ("ログの出力先を変更", ["ログ", "出力", "ログの出力", "ﾛｸﾞ"], ["入力"]),
        ("로그인 오류를 수정", ["로그인", "오류"], ["오리"]),
        ("แก้ไขการเชื่อมต่อฐานข้อมูล", ["ฐานข้อมูล"], ["รูปภาพ"]),
        ("डेटाबेस कनेक्शन सुधारा", ["डेटाबेस"], ["डाक"]),
        ("迁移到.NET和C#版本", [".NET", "C#"], ["net"]),
    ],
)
def test_words_are_found_where_no_space_parts_them(world, repo, subject, found, not_found):
    repo.commit(ADA, message=subject, files="a.txt")
    repo.commit(BRUNO, message="Other work", files="b.txt")
    world.ingest(repo)
    assert {word: world.ask(f"/who-knows {word}").names for word in found + not_found} == {
        word: ["Ada Quill"] if word in found else [] for word in found + not_found
    }


def test_they_are_found_in_bodies_and_on_pages_and_shown_in_bold(bot, repo):
    repo.commit(BRUNO, message="Tidy\n\n重写了分布式锁")
    bot.ingest(repo, bot.write("ada.txt", page(summary="负责分布式锁的设计。")))
    reply = bot.members.command("/who-knows 分布式锁 show:reasons")
    assert ["Ada Quill" in reply.text, "Bruno Okafor" in reply.text] == [True, True]
    assert "{'type': 'text', 'text': '分布式锁', 'style': {'bold': True}}" in str(reply)


@pytest.mark.parametrize(
    ("kind", "subjects"),
    [
        (
            CommitKind.FEATURE,
            [
                "追加: 検索画面",
                "新增Redis连接池",
                "【新增】任务导出",
                "検索機能を追加",
                "검색 기능 추가",
                "Добавлен поиск",
            ],
        ),
        (
            CommitKind.FIX,
            [
                "修复登录失败",
                "fix：空指针",
                "分页问题修复",
                "ログイン処理を修正",
                "로그인 버그 수정",
                "修改分页bug",
                "แก้ไขหน้าแรก",
            ],
        ),
        (CommitKind.OTHER, ["更新文档", "代码重构", "升级依赖版本", "誤字を修正", "发布新版本", "添加注释"]),
    ],
)
def test_kinds(kind, subjects):
    assert {subject: commit_kind(subject, "", []) for subject in subjects} == dict.fromkeys(subjects, kind)


def test_names_that_sound_alike_stay_apart_and_a_part_of_one_finds_it(world, repo):
    for author in (
        "王小明 <dev@acme.example>",
        "王晓明 <dev@acme.example>",
        "王 小明 <wxm@home.example>",
        "李华 <ab@acme.example>",
        "张伟 <ab@acme.example>",
    ):
        repo.commit(author)
    world.ingest(repo)
    assert sorted(each["commits"] for each in world.export()) == [1, 1, 1, 2]
    found = {
        text: world.ask(f"/contributor {text}").total_commits
        for text in ("王小明", "晓明", "李华", "Zhang Wei")
    }
    assert found == {"王小明": 2, "晓明": 1, "李华": 1, "Zhang Wei": 1}
    assert world.ask("/contributor 王").status == "ambiguous"
