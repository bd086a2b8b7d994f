"""Finds definitions with tree-sitter. Each query marks a definition's `@name` and its `@whole` extent."""

import re
from functools import cache
from importlib import import_module
from typing import NamedTuple

from more_itertools import split_at
from tree_sitter import Language, Node, Parser, Query, QueryCursor


class Grammar(NamedTuple):
    package: str
    query: str
    entry_point: str = "language"


def _named(*kinds: str) -> str:
    return "".join(f"({kind} name: (_) @name) @whole" for kind in kinds)


_FUNCTION = "[(arrow_function) (function_expression) (generator_function) (class)]"
_SCRIPT = f"""
    {_named("function_declaration", "generator_function_declaration")}
    {_named("class_declaration", "method_definition")}
    (variable_declarator name: (identifier) @name value: {_FUNCTION}) @whole
    (export_statement (_ (variable_declarator name: (identifier) @name value: (_)) @whole))
    (program (_ (variable_declarator name: (identifier) @name value: (call_expression) @call) @whole)
        (#not-match? @call "^require[(]"))
    (assignment_expression left: (member_expression property: (_) @name) right: {_FUNCTION}) @whole
    (pair key: (property_identifier) @name value: {_FUNCTION}) @whole
"""
_TYPESCRIPT = f"""{_SCRIPT}
    {_named("abstract_class_declaration", "interface_declaration")}
    {_named("type_alias_declaration", "enum_declaration")}
    (public_field_definition name: (_) @name value: {_FUNCTION}) @whole
"""
# A function's name lies at any depth in its declarator, so that is marked and the name taken from it.
_C = """
    (function_definition declarator: (_) @name) @whole
    (type_definition declarator: (_) @name) @whole
    (struct_specifier name: (_) @name body: (_)) @whole
    (union_specifier name: (_) @name body: (_)) @whole
    (enum_specifier name: (_) @name body: (_)) @whole
""" + _named("preproc_def", "preproc_function_def")
_CPP = _C + "(class_specifier name: (_) @name body: (_)) @whole" + _named("alias_declaration")
_TYPES = ("class_declaration", "interface_declaration", "enum_declaration")

_GRAMMARS = {
    "py pyi": Grammar("python", _named("function_definition", "class_definition")),
    "js jsx mjs cjs": Grammar(
        "javascript", f"{_SCRIPT}(field_definition property: (_) @name value: {_FUNCTION}) @whole"
    ),
    "ts mts cts": Grammar("typescript", _TYPESCRIPT, "language_typescript"),
    "tsx": Grammar("typescript", _TYPESCRIPT, "language_tsx"),
    "go": Grammar("go", _named("function_declaration", "method_declaration", "type_spec", "type_alias")),
    "rs": Grammar(
        "rust",
        _named("function_item", "struct_item", "enum_item", "union_item", "trait_item", "type_item")
        + _named("const_item", "static_item", "macro_definition"),
    ),
    "c": Grammar("c", _C),
    "h cc cpp cxx hh hpp hxx inl cu cuh hip": Grammar("cpp", _CPP),
    "java": Grammar(
        "java",
        _named(*_TYPES, "record_declaration", "annotation_type_declaration")
        + _named("method_declaration", "constructor_declaration"),
    ),
    "kt kts": Grammar("kotlin", _named("class_declaration", "object_declaration", "function_declaration")),
    "cs": Grammar(
        "c_sharp",
        _named(*_TYPES, "struct_declaration", "record_declaration", "delegate_declaration")
        + _named("method_declaration", "constructor_declaration")
        + _named("property_declaration", "local_function_statement"),
    ),
    "rb rake": Grammar("ruby", _named("method", "singleton_method", "class", "module")),
    "php": Grammar(
        "php",
        _named(*_TYPES, "trait_declaration", "function_definition", "method_declaration"),
        "language_php",
    ),
}
_BY_ENDING = {ending: grammar for endings, grammar in _GRAMMARS.items() for ending in endings.split()}

# What a grammar cannot read without expanding macros. Blanking it moves no line.
_C_OBSTACLES = rb"(?:(?<=class )|(?<=struct ))[A-Z][A-Z0-9_]+(?= +(?!final\b)\w+\s*(?:final\s*)?[:{])"
_C_OBSTACLES += rb"|^[ \t]*#[ \t]*(?:if|el|endif)(?:.*\\\n)*.*"
_OBSTACLES = {
    "c": re.compile(_C_OBSTACLES, re.M),
    "cpp": re.compile(_C_OBSTACLES, re.M),
    # At each line of a long comment, the grammar may read all the rest of it again.
    "python": re.compile(rb"^[ \t]*+#.*+\n(?:\s*+#.*+\n){200,}+", re.M),
    # The grammar takes a macro's body as tokens, though `cfg_unix! { … }` holds ordinary items.
    "rust": re.compile(rb"^[ \t]*\w+!(?= \{$)", re.M),
}
_LONGEST_HEAP = 2000  # symbols in a row, which take a few milliseconds
_LAST_NAME = re.compile(rb"(\w+[?!]?)(?:<[^()]*>)?\s*(?:\((?!\s*\*)|\)|\[|$)")


def grammar_for(path: str) -> Grammar | None:
    return _BY_ENDING.get(path.rpartition(".")[2].lower())


def parsed_definitions(grammar: Grammar, source: bytes) -> set[tuple[str, int, int]]:
    """Returns each definition's name, first line and last line, counted from 1."""
    language, query = _compiled(grammar)
    if obstacles := _OBSTACLES.get(grammar.package):
        source = obstacles.sub(lambda found: b"\n" * found[0].count(b"\n"), source)
    root = Parser(language).parse(source).root_node
    if _has_a_heap_of_symbols(root):
        return set()
    found = set()
    for _, marked in QueryCursor(query).matches(root):
        declarator, whole = marked["name"][0], marked["whole"][0]
        if name := _LAST_NAME.search(source[declarator.start_byte : declarator.end_byte][:300]):
            (first, _), (last, column) = whole.start_point, whole.end_point
            found.add((name[1].decode().rstrip("?!"), first + 1, last + bool(column)))
    return found


def _has_a_heap_of_symbols(root: Node) -> bool:
    """A query takes quadratic time over a row of brackets or operators that the grammar could not parse."""
    faulty = [root] if root.has_error else []
    while faulty:
        children = faulty.pop().children
        rows = split_at(children, lambda child: child.is_named)
        if len(children) > _LONGEST_HEAP and max(map(len, rows)) > _LONGEST_HEAP:
            return True
        faulty += [child for child in children if child.has_error]
    return False


@cache
def _compiled(grammar: Grammar) -> tuple[Language, Query]:
    language = Language(getattr(import_module(f"tree_sitter_{grammar.package}"), grammar.entry_point)())
    return language, Query(language, grammar.query)
