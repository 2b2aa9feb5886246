"""The record of release 2052fd4, and what it means for today's calcula to agree with it.

Today's may have more keys in any object. Where a list may change too, the record says how: `{"at least":
[...]}` for what is offered, `{"at most": [...]}` for what is demanded. Wording is recorded as `<text>`.
"""

import json
from pathlib import Path

FILES = Path(__file__).with_name("files")
RECORD = Path(__file__).with_name("record")


def recorded(name):
    return json.loads((RECORD / f"{name}.json").read_text(encoding="utf-8"))


def write_json(path, data, levels=1):
    """With a line for each entry of the outer `levels` of objects, so that a change is easy to read."""

    def spelt(value, depth):
        if depth == levels or not isinstance(value, dict) or not value:
            return json.dumps(value, ensure_ascii=False)
        indent = "  " * depth
        lines = [f"{indent}  {json.dumps(key)}: {spelt(item, depth + 1)}" for key, item in value.items()]
        return "{\n" + ",\n".join(lines) + f"\n{indent}}}"

    path.write_text(spelt(data, 0) + "\n", encoding="utf-8")


def at_least(items):
    return {"at least": list(items)}


def at_most(items):
    return {"at most": list(items)}


def without_wording(value, keys=("message",)):
    """Anything but a sentence is left as it is, so that the loss of one still shows."""
    if isinstance(value, dict):
        return {
            key: "<text>" if key in keys and item and isinstance(item, str) else without_wording(item, keys)
            for key, item in value.items()
        }
    return [without_wording(item, keys) for item in value] if isinstance(value, list) else value


def breaches(then, now):
    """Each way in which `now` fails a program that was written against `then`."""
    return list(_breaches(then, json.loads(json.dumps(now)), ""))


def _breaches(then, now, path):
    if isinstance(then, dict) and isinstance(now, dict):
        for key, old in then.items():
            if key not in now:
                yield f"{path}/{key} is gone"
            elif key == "at least":
                yield from (f"{path} has lost {item!r}" for item in old if item not in now[key])
            elif key == "at most":
                yield from (f"{path} has gained {item!r}" for item in now[key] if item not in old)
            else:
                yield from _breaches(old, now[key], f"{path}/{key}")
    elif isinstance(then, list) and isinstance(now, list) and len(then) == len(now):
        for index, (old, new) in enumerate(zip(then, now, strict=True)):
            yield from _breaches(old, new, f"{path}/{index}")
    elif not _same(then, now):
        yield f"{path} was {then!r}, and is {now!r}"


def _same(then, now):
    if isinstance(then, float) and isinstance(now, int | float):
        return abs(then - now) <= 1e-9 * max(1, abs(then))  # The last digits depend on the platform.
    return type(then) is type(now) and then == now
