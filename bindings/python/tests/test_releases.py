"""What each release promised still holds. Run as a program, this prints today's names, for a new release's list."""
from __future__ import annotations

import inspect
import runpy
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pytest
from conftest import ROOT

import roam

HOSTS = sorted(ROOT.glob("tests/compat/*/host.py"))


def described(name: str, thing: Any) -> str:
    """With the parameters, to which a later release may add at the end."""
    is_callable = inspect.isroutine(thing) or inspect.isclass(thing) and thing is not roam.Options
    parameters = inspect.signature(thing).parameters.values() if is_callable else ()
    return " ".join([name, *(one.name for one in parameters if one.name != "self" and one.kind != one.VAR_KEYWORD)])


def names() -> Iterator[str]:
    instances = [roam.Path(), roam.Path().keys(), roam.RoamError("", 0), roam.Mesh(), cam := roam.Camera(),
                 roam.Planner(cam)]
    yield from (described(name, getattr(roam, name)) for name in roam.__all__)
    for one in instances:
        members = (name for name in dir(one) if name[0] != "_" and not hasattr(Exception, name))
        yield from (described(f"{type(one).__name__}.{name}", getattr(one, name)) for name in members)


def test_there_are_releases() -> None:
    assert HOSTS


@pytest.mark.parametrize("host", HOSTS, ids=[host.parent.name for host in HOSTS])
def test_a_releases_program_runs_and_its_names_are_there(host: Path) -> None:
    runpy.run_path(str(host))
    today = {words[0]: words for words in map(str.split, names())}
    promised = [line.split() for line in host.with_name("python.txt").read_text().splitlines()]
    assert promised and [words for words in promised if today.get(words[0], [])[:len(words)] != words] == []


if __name__ == "__main__":
    print("\n".join(sorted(names())))
