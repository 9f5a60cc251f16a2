"""Profiles: what was measured of a build, stored so that it can be named where the build is not."""

from __future__ import annotations

import json
import os
from dataclasses import replace
from importlib import import_module

from irupgrade.errors import InputError

from .revision import Revision

_FORMAT_VERSION = 1
_LISTS = ("taken", "missing", "assumed")


def profile_text(revision: Revision) -> str:
    head = {"name": revision.name, "commit": revision.commit, "oldest": revision.oldest, "newest": revision.newest}
    lists = {key: sorted(getattr(revision, key)) for key in _LISTS}
    return json.dumps({"format": _FORMAT_VERSION, **head, **lists}, indent=1) + "\n"


def load_profile(path: str) -> Revision:
    try:
        with open(path, "rb") as file:
            fields = json.load(file)
        if fields["format"] != _FORMAT_VERSION:
            raise InputError(f"{path}: profile format {fields['format']} is not known to this irupgrade")
        oldest, newest, name, commit = (fields[key] for key in ("oldest", "newest", "name", "commit"))
        lists = [fields[key] for key in _LISTS]
        texts = [name, commit, *(step for each in lists for step in each)]
        is_sound = all(isinstance(each, list) for each in lists) and all(isinstance(each, str) for each in texts)
        if not is_sound or not (type(oldest) is type(newest) is int and 10 <= oldest <= newest <= 99):
            raise ValueError
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from None
    except (ValueError, LookupError, TypeError, RecursionError):
        raise InputError(f"{path}: not a profile that `irupgrade probe` saved") from None
    taken, missing, assumed = map(frozenset, lists)
    return Revision(oldest, newest, name=name, commit=commit, taken=taken, missing=missing, assumed=assumed)


def profiles_folder() -> str:
    return os.path.join(import_module("irupgrade.schemas").__path__[0], "profiles")


def known_names() -> list[str]:
    files = os.listdir(profiles_folder()) if os.path.isdir(profiles_folder()) else []
    return sorted(name.removesuffix(".json") for name in files if name.endswith(".json"))


def known_build(name: str) -> Revision | None:
    if name not in known_names():
        return None
    return replace(load_profile(os.path.join(profiles_folder(), f"{name}.json")), name=name)
