import os
from pathlib import Path

from hashlife import patterns
from hashlife._pattern import Pattern

_FOLDER = Path(patterns.__file__).parent


def builtin_names():
    return sorted(path.stem for path in _FOLDER.glob("*.rle"))


def load_stream(file, label, rule=None):
    return Pattern.from_text(file.read().decode(), rule)


def load(source, rule=None):
    if source in builtin_names():
        source = _FOLDER / f"{source}.rle"
    return Pattern.from_text(Path(source).read_text() if os.path.exists(source) else source, rule)
