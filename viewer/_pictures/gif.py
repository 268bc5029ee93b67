"""Times an animation's frames, and writes them as a GIF. Delays are in hundredths of a second."""

from collections.abc import Iterable
from itertools import count, pairwise
from typing import BinaryIO

import numpy as np
from PIL import GifImagePlugin, Image

_LONGEST_DELAY = 0xFFFF
_PAUSE_AT_END = 150
_SPEED_TOLERANCE = 0.01
_KEEP = 1  # the disposal method that leaves a frame in place under the next
_UNCHANGED = 255  # a transparent pixel; nothing is drawn in this colour


def delays_for(frames: int, fps: float, looping: bool) -> list[int]:
    """Delays that show each frame as near its due time as may be.

    A loop so short that rounding its length would change its speed gets delays for several rounds.
    """
    if looping and frames > 1:
        lengths = ((total, 100 * total / fps) for total in count(frames, frames))
        frames = next(total for total, due in lengths if abs(round(due) - due) <= _SPEED_TOLERANCE * due)
    delays = [end - start for start, end in pairwise(round(100 * at / fps) for at in range(frames + 1))]
    delays[-1] += 0 if looping else _PAUSE_AT_END
    return delays


def write_gif(file: BinaryIO, frames: Iterable[tuple[Image.Image, int]]) -> None:
    """Writes images that share a colour table, each with its delay.

    Pillow's own `save` merges equal frames until their delay overflows, and holds every frame in memory.
    """
    first, delay = next(frames := iter(frames))
    file.writelines(GifImagePlugin.getheader(first, info={"loop": 0})[0])
    shown, patch, corner = np.asarray(first), first, (0, 0)

    def write_patch() -> None:
        options = {} if patch is first else {"transparency": _UNCHANGED}
        file.writelines(GifImagePlugin.getdata(patch, corner, duration=10 * delay, disposal=_KEEP, **options))

    for image, next_delay in frames:
        pixels = np.asarray(image)
        changed = pixels != shown
        box = Image.fromarray(changed).getbbox()
        if box is None and delay + next_delay <= _LONGEST_DELAY:
            delay += next_delay
            continue
        write_patch()
        box = box or (0, 0, 1, 1)
        patch = Image.fromarray(np.where(changed, pixels, np.uint8(_UNCHANGED))).crop(box)
        shown, corner, delay = pixels, box[:2], next_delay
    write_patch()
    file.write(b";")
