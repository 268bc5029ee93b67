"""What passes between a window and the screen that it shows: input one way, and frames the other."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Protocol

from hashlife.viewer._model.gestures import Pixel
from hashlife.viewer._model.session import Tool
from hashlife.viewer._paint.canvas import PixelBox, Sprite
from hashlife.viewer._paint.cells import CellImage
from hashlife.viewer._scene.palette import Palette


@dataclass(frozen=True, slots=True)
class Frame:
    cells: CellImage
    board: PixelBox
    palette: Palette
    opacity: float = 1
    survivor_opacity: float = 1
    shows_empty_tiles: bool = False
    shows_preview: bool = False  # of the next generation, or of a paste
    shows_marks: bool = False
    on_board: list[Sprite] = field(default_factory=list)  # these are clipped to it
    on_top: list[Sprite] = field(default_factory=list)


class Screen(Protocol):
    """The board or the gallery, as a window sees it. Positions are in pixels from the top left corner."""

    def resize(self, width: int, height: int, scale: float) -> None: ...

    def tick(self, seconds: float) -> object:
        """Moves time on, and returns a value that changes whenever time alone has changed the picture."""

    def paint(self, palette: Palette) -> Frame: ...

    @property
    def title(self) -> str: ...

    def key(self, key: str) -> None: ...
    def press(self, pixel: Pixel, tool: Tool | None = None) -> None: ...
    def point(self, pixel: Pixel | None) -> None: ...
    def release(self) -> None: ...
    def scroll(self, pixel: Pixel, notches: int) -> None: ...
    def drop(self, path: Path) -> None: ...
