"""Definitions and their extents. A name that is only called or declared is none."""

import time

import pytest

from domain.source.definitions import definitions_in

SOURCES = {
    "a.py": ("class Till:\n    async def ring(self):\n        helper()\n", "Till:1-3 ring:2-3"),
    "a.js": (
        "const fs = require('fs');\nexport const formatPence = (n) => {\n  helper();\n};\n"
        "const splitBill = function (n) {};\nconst Chip = React.forwardRef((props) => null);\n"
        "exports.roundUp = function () {};\nclass Till {\n  ring() {}\n  open = () => {};\n}\n"
        "const api = { refund: async () => {} };\n",
        "formatPence:2-4 splitBill:5-5 Chip:6-6 roundUp:7-7 Till:8-11 ring:9-9 open:10-10 refund:12-12",
    ),
    "a.ts": ("interface Line {}\nexport function total<T>(a: T[]): number {\n}\n", "Line:1-1 total:2-3"),
    "a.tsx": ("export default function Page() {\n  return <p>{helper()}</p>;\n}\n", "Page:1-3"),
    "a.go": ("package a\ntype Till struct{}\nfunc (t *Till) Ring() {\n\thelper()\n}\n", "Till:2-2 Ring:3-5"),
    "a.rs": (
        'pub extern "C" fn ring() {\n}\ncfg_unix! {\n    pub struct Till;\n    fn open() {}\n}\n',
        "ring:1-2 Till:4-4 open:5-5",
    ),
    "a.c": (
        "#define MOST 3\nint helper(void);\nstatic char **ring(int (*call)(int))\n{\n#ifdef X\n  helper();\n"
        "#endif\n}\ntypedef void (*on_sale)(int);\n",
        "MOST:1-1 ring:3-8 on_sale:9-9",
    ),
    "a.cpp": (
        "class ACME_EXPORT FlowMeter : public Meter {\n  int read() const { return 1; }\n};\n"
        "Valve::Valve(int a)\n    : a_(a), b_{2} {\n}\ntemplate <class T> T &Box<T>::take() {}\n",
        "FlowMeter:1-3 read:2-2 Valve:4-6 take:7-7",
    ),
    "A.java": ("record Till(int a) {\n  <T> List<T> ring() throws X {\n  }\n}\n", "Till:1-4 ring:2-3"),
    "a.kt": (
        "fun String.toSlug() = helper()\nfun <T> retrying(f: () -> T): T {\n  return f()\n}\nobject Till\n",
        "toSlug:1-1 retrying:2-4 Till:5-5",
    ),
    "A.cs": (
        "class Till {\n  public int Total => 1;\n  Task<int> Ring() => Helper();\n}\n",
        "Till:1-4 Total:2-2 Ring:3-3",
    ),
    "a.rb": ("module Shop::Till\n  def self.open?\n    helper\n  end\nend\n", "Till:1-5 open:2-4"),
    "a.php": ("<?php\ntrait Till {\n  public function ring(): void {\n  }\n}\n", "Till:2-5 ring:3-4"),
    "a.swift": ("func ring() {\n  helper()\n}\n", "ring:1-3"),
}


@pytest.mark.parametrize("path", SOURCES)
def test_definitions(path):
    source, expected = SOURCES[path]
    assert " ".join("{}:{}-{}".format(*each) for each in definitions_in(path, source)) == expected


def test_a_heap_of_open_brackets_is_given_up_quickly():
    started = time.process_time()
    assert definitions_in("a.py", "x = " + "(\n" * 100_000) == []
    assert time.process_time() - started < 2


def test_a_very_long_comment_is_stepped_over_quickly():
    source, started = "def a():\n    b()\n" + "# c\n" * 50_000 + "def d():\n    e()\n", time.process_time()
    assert definitions_in("a.py", source) == [("a", 1, 2), ("d", 50_003, 50_004)]
    assert time.process_time() - started < 2
