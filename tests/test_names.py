"""Each name of a class, struct or type alias has one meaning in the whole source."""

import re
from collections import defaultdict

from paths import ROOT

FOLDERS = ("app", "board", "solver", "ext")

# The same thing, once in Python and once in the kernel.
TWINS = {"Rules", "Action", "Forecast", "Endgame", "Battle", "Countdown", "Cuckoo", "Rummy"}

# A name that starts with an underscore is private to its file, and does not match.
DEFINITION = re.compile(
    r"""^(?: (?:c(?:p|type)?def\ +)? (?:packed\ +)? (?:class|struct|union|enum|fused|cppclass)\ +
                 (?:class\ +)? ([A-Z]\w*)
           | ctypedef\ .*?\b([A-Z]\w*) (?:\)\(.*|\[\w+\])? \ *(?:\#.*)?$
           | ([A-Z]\w*):\ TypeAlias\b
           | ([A-Z]+[a-z]\w*)\ =\ )""",
    re.MULTILINE | re.VERBOSE,
)


def defined_in(source):
    return [match[match.lastindex] for match in DEFINITION.finditer(source)]


def modules_by_name():
    """A kernel's .pxd and .pyi are one module. What only its .pyx declares is private to it."""
    found = defaultdict(set)
    for folder in FOLDERS:
        for path in (ROOT / folder).rglob("*"):
            if path.suffix in (".py", ".pyi", ".pxd"):
                for name in defined_in(path.read_text(encoding="utf-8")):
                    found[name].add(path.relative_to(ROOT).with_suffix("").as_posix())
    return found


def test_every_kind_of_definition_is_seen():
    definitions = {
        "class Plain(Base):": ["Plain"],
        "cdef class Compiled:": ["Compiled"],
        "cdef packed struct Record:": ["Record"],
        "cpdef enum Choice:": ["Choice"],
        "ctypedef unsigned int Mask  # One bit for each Square": ["Mask"],
        "ctypedef int (*Callback)(Record* record) noexcept nogil": ["Callback"],
        "Alias: TypeAlias = int": ["Alias"],
        "Implicit = Callable[..., int]": ["Implicit"],
        "class _Private:": [],
        "CONSTANT = 3": [],
    }
    assert {source: defined_in(source) for source in definitions} == definitions


def test_no_two_types_share_a_name():
    shared = {name: sorted(modules) for name, modules in modules_by_name().items() if len(modules) > 1}
    assert {name: modules for name, modules in shared.items() if name not in TWINS} == {}


def test_a_twin_is_once_in_python_and_once_in_the_kernel():
    found = modules_by_name()
    for name in TWINS:
        assert sorted(module.startswith("ext/") for module in found[name]) == [False, True], name
