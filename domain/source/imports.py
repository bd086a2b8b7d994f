"""The modules that a source file imports, in most languages."""

import re

_IN_QUOTES = r"""['"](@?\w[\w./-]{0,100})['"]"""
# Each alternative begins with a fixed character, which lets the search skip most of a file.
_IMPORT = re.compile(
    rf"""\n[ \t]*+(?:
        (?:import|from|use|using|require)[ \t]+(?:static[ ])?([\w.:]{{1,100}}+)  # Python, Java, Rust, C#
            (?=[;{{*\\]|,[ ]\w+\r?$|[ ]as[ ]|[ ]import[ ]|[ ]*(?:\#|\r?$))  # and no line of prose
        | \#[ \t]*include[ \t]*[<"]([\w/]{{1,100}})  # C
        | (?:[\w.]{{1,40}}[ ])?"([\w.-]{{1,60}}\.\w{{2,4}}/[\w./-]{{1,100}})"$  # Go
    )
    | \nimport[ ].{{0,200}}from[ ]{_IN_QUOTES}  # JavaScript, as are the rest
    | \}}[ ]from[ ]{_IN_QUOTES}
    | \((?<=\brequire\(){_IN_QUOTES}
    """,
    re.M | re.X,
)
_FIRST_PARTS = 2  # as in `org.springframework` and `github.com/redis`


def imports_in(text: str) -> set[str]:
    """Returns the first two parts of each imported module's name, in lower case."""
    names = ("".join(found).lower() for found in _IMPORT.findall(f"\n{text}"))
    return {
        part
        for name in names
        for part in re.split(r"/" if "/" in name else r"[.:]+", name)[:_FIRST_PARTS]
        if part
    }


def import_term(module: str) -> str:
    return f"<{module}"
