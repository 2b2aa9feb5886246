"""The card games' manual names everything that is public."""

from paths import DOCS

from calcula.solver import dingo


def test_every_public_name_is_in_the_manual():
    manual = "".join([(DOCS / page).read_text(encoding="utf-8") for page in ("dingo.md", "dingo-play.md")])
    members = [name for kind in (dingo.Answer, dingo.Match) for name in dir(kind) if name[0] != "_"]
    assert [name for name in [*dingo.__all__, *members] if f"`{name}" not in manual] == []
