"""Puts the telling words of a subject into English, so that one set of rules serves every language."""

import re

# Chinese (simplified and traditional), Japanese, Korean, Thai, Arabic, Hebrew, Hindi and Russian.
_VERBS = {
    "fix": "修复 修復 修正 解决 解決 纠正 糾正 改正 直す 直し 고침 해결 "
    "แก้ไข แก้ إصلاح اصلاح تصحيح תיקון सुधार ठीक исправ почин",
    "add": "新增 添加 增加 追加 加入 추가 เพิ่ม إضافة اضافة הוספת הוספה जोड़ добав",
    "implement": "实现 實現 实作 實作 引入 実装 導入 구현 도입 تنفيذ מימוש реализ",
    "support": "支持 支援 サポート 지원 รองรับ دعم תמיכה поддержк",
    "avoid": "避免 防止 回避 방지",
    "refactor": "重构 重構 整理 清理 重命名 格式化 优化 優化 リファクタ 最適化 "
    "리팩토링 리팩터링 정리 рефактор",
    "remove": "删除 刪除 移除 削除 삭제 제거 ลบ حذف הסרת удал",
    "upgrade": "升级 升級 バージョンアップ 업그레이드",
    "revert": "回滚 回滾 撤销 撤銷 откат",
    # These say only that something changed, and leave it to the nouns.
    "change": "修改 调整 調整 更新 変更 수정 변경",
}
_NOUNS = {
    "bug": "缺陷 故障 バグ 不具合 버그 오류 บั๊ก באג ошибк",
    "crash": "崩溃 崩潰 クラッシュ 크래시",
    "feature": "新功能 新特性 新機能 新規",
    "docs": "文档 文檔 注释 註釋 ドキュメント コメント 문서 주석 документаци",
    "test": "测试 測試 テスト 테스트 тест",
    "typo": "错别字 錯別字 拼写 誤字 タイポ 오타 опечатк",
}
_ENGLISH = {word: english for english, words in (_VERBS | _NOUNS).items() for word in words.split()}
_KNOWN_WORD = re.compile("|".join(sorted(_ENGLISH, key=len, reverse=True)))


def in_english(text: str) -> str:
    """Translates the known words of a lower-case text, and leaves the others as they are."""
    return _KNOWN_WORD.sub(lambda found: f" {_ENGLISH[found[0]]} ", text)


def with_verb_first(text: str) -> str:
    """Many languages put the verb last. Where there are several, the first that says anything is taken."""
    verbs = (_ENGLISH[word] for word in _KNOWN_WORD.findall(text))
    verb = next((each for each in verbs if each in _VERBS and each != "change"), None)
    english = in_english(text)
    if verb is None and re.search(r"\bchange\b", english) and re.search(r"\b(?:bug|crash)\b", english, re.A):
        verb = "fix"
    return f"{verb} {english.replace(f' {verb} ', ' ', 1)}" if verb else english
