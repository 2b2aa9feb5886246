"""Print what pyproject.toml requires, as a file for pip. It needs the standard library alone.

`requirements.py EXTRA` prints an extra's packages: asking pip for .[EXTRA] would compile the kernels again.
`requirements.py build` prints what compiles them.
With `--lowest` it adds what calcula needs to build and to run, and pins each to its declared minimum.
"""

import argparse
import tomllib
from pathlib import Path

DECLARED = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text(encoding="utf-8"))


def of_extra(name):
    """An extra's packages, with "calcula[a,b]" spelt out: pip would look for that name in a registry."""
    extras = DECLARED["project"]["optional-dependencies"] | {"build": DECLARED["build-system"]["requires"]}
    for line in extras[name]:
        if line.startswith("calcula["):
            for other in line.removeprefix("calcula[").removesuffix("]").split(","):
                yield from of_extra(other)
        else:
            yield line


def lowest(extra):
    """Exact versions, so that pip fails where one package would quietly raise another's minimum."""
    lines = [*of_extra("build"), *DECLARED["project"]["dependencies"], *of_extra(extra)]
    return [line.replace(">=", "==") for line in lines]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("extra")
    parser.add_argument("--lowest", action="store_true")
    arguments = parser.parse_args()
    print(*(lowest if arguments.lowest else of_extra)(arguments.extra), sep="\n")
