"""The modules that a source file imports, in most languages."""

import re

_IMPORT = re.compile(
    r"""^[ \t]*(?:
        (?:import|from|use|using|require)[ \t]+(?:static[ ])?([\w.:]{1,100}+)  # Python, Java, Rust, C#
            (?=[;{*\\]|,[ ]\w+\r?$|[ ]as[ ]|[ ]import[ ]|[ ]*(?:\#|\r?$))  # and no line of prose
        | \#[ \t]*include[ \t]*[<"]([\w/]{1,100})  # C
        | (?:[\w.]{1,40}[ ])?"([\w.-]{1,60}\.\w{2,4}/[\w./-]{1,100})"$  # Go
    )
    | (?:(?:^import[ ].{0,200}|\}[ ])from[ ]|\brequire\()['"](@?\w[\w./-]{0,100})['"]  # JavaScript
    """,
    re.M | re.X,
)
_FIRST_PARTS = 2  # as in `org.springframework` and `github.com/redis`


def imports_in(text: str) -> set[str]:
    """Returns the first two parts of each imported module's name, in lower case."""
    names = ("".join(found).lower() for found in _IMPORT.findall(text))
    return {
        part
        for name in names
        for part in re.split(r"/" if "/" in name else r"[.:]+", name)[:_FIRST_PARTS]
        if part
    }


def import_term(module: str) -> str:
    return f"<{module}"
