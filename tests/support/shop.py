"""An invented repository that is large enough to have areas."""

from tests.support.repos import ADA, BRUNO, CHIARA, DMITRI, Repo, built_once

# Each part's keeper, year, subject and files.
_WORK = (
    (DMITRI, 2021, "FIX: fax {}", ["src/shop/fax/send.py", "src/shop/fax/modem.py"]),
    (ADA, 2023, "Print {} on invoices", ["src/shop/invoices/pdf.py", "src/shop/invoices/tax.py"]),
    (ADA, 2025, "Refund {}", ["src/shop/payments/cards.py", "tests/payments/test_cards.py"]),
    (ADA, 2025, "Build {} on Windows", ["packaging/Dockerfile", "packaging/build.ps1"]),
    (BRUNO, 2025, "Ship {}", ["src/shop/shipping/vans.py", "src/shop/shipping/labels.py"]),
    (BRUNO, 2025, "Explain shipping {}", ["docs/shipping.md"]),
    (
        CHIARA,
        2025,
        "Rank {}, which didn't have non-NULL keys",
        ["src/shop/search/index.py", "src/shop/search/rank.py"],
    ),
    (CHIARA, 2025, "Check {} nightly", [".github/workflows/nightly.yml"]),
)
_GOODS = ("books", "lamps", "chairs", "kettles", "rugs", "clocks")


@built_once
def shop(path):
    repo = Repo(path, origin="https://github.example.com/acme/shop.git")
    for year in (2021, 2023, 2025):
        for number, goods in enumerate(_GOODS):
            for author, _, subject, files in (each for each in _WORK if each[1] == year):
                repo.commit(author, f"{year}-0{3 + number // 2}-1{number}", subject.format(goods), files)
    return repo
