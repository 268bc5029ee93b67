"""What the viewer remembers between starts: lists of paths, such as the recent files."""

import json
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Literal

import platformdirs

from hashlife._support.files import replacing

Topic = Literal["recent", "offered", "expiring"]


def state_folder() -> Path:
    return platformdirs.user_state_path("hashlife", appauthor=False)


def recall(topic: Topic) -> list[Path]:
    with suppress(OSError, ValueError, TypeError):  # a list that is lost or damaged costs only convenience
        return list(map(Path, json.loads((state_folder() / f"{topic}.json").read_bytes())))
    return []


def remember(topic: Topic, paths: Iterable[Path]) -> None:
    with suppress(OSError):
        state_folder().mkdir(parents=True, exist_ok=True)
        with replacing(state_folder() / f"{topic}.json") as file:
            file.write(json.dumps(list(map(str, paths))).encode())
