"""The manual's generated tables say what the declarations say."""

import manual
import pytest
from paths import DOCS

BLOCKS = manual.blocks()
MANUAL = "".join(page.read_text(encoding="utf-8") for page in sorted(DOCS.glob("*.md")))


@pytest.mark.parametrize("name", BLOCKS)
def test_the_table_stands_once_and_is_up_to_date(name):
    assert MANUAL.count(f"<!-- {name} -->\n{BLOCKS[name]}\n<!-- end -->") == 1, "run make docs"
