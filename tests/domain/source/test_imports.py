import pytest

from domain.source.imports import imports_in


@pytest.mark.parametrize(
    ("source", "module"),
    [
        ("import numpy as np\n", "numpy"),
        ("from torch.nn import Linear\n", "torch"),
        ("use tokio::{io, net};\n", "tokio"),
        ("import static org.junit.Assert.*;\n", "junit"),
        ("import Link from 'next/link'\n", "next"),
        ("import {\n  ref,\n} from 'vue'\n", "vue"),
        ("#include <openssl/ssl.h>\n", "openssl"),
    ],
)
def test_an_import_is_found_and_prose_is_not(source, module):
    found = imports_in(f'{source}/*\nuse flask to carry it\n*/\n// Taken from "redis" above.\n')
    assert (module in found, found & {"flask", "redis"}) == (True, set())
