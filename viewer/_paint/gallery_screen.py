"""The gallery, filling a window."""

from pathlib import Path

from hashlife.viewer._model.gallery import Gallery
from hashlife.viewer._model.gestures import Pixel
from hashlife.viewer._model.session import DeadCellStyle, Host, Tool
from hashlife.viewer._paint.cells import CellPainter
from hashlife.viewer._paint.screen import Frame
from hashlife.viewer._scene.palette import Palette


class GalleryScreen:
    title = "Gallery - hashlife"

    def __init__(self, gallery: Gallery, host: Host) -> None:
        self.gallery, self._host = gallery, host
        self._cells = CellPainter()

    def resize(self, width: int, height: int, scale: float) -> None:
        self.gallery.resize(width, height, scale)

    def tick(self, seconds: float) -> object:
        self.gallery.tick(seconds)
        return self.gallery.snapshot, self.gallery.opacity

    def paint(self, palette: Palette) -> Frame:
        view = self.gallery.view
        cells = self._cells.paint(self.gallery.snapshot, view, DeadCellStyle.GHOSTS)
        return Frame(
            cells, (0, 0, view.width, view.height), palette, self.gallery.opacity, palette.gallery_opacity
        )

    def key(self, key: str) -> None:
        if key in ("Esc", "Ctrl+Q"):
            self._host.quit()
        elif key == "F11":
            self._host.toggle_fullscreen()
        elif key in ("d", "D"):
            self._host.toggle_theme()

    def press(self, pixel: Pixel, tool: Tool | None = None) -> None:
        self.gallery.next_soup()

    def point(self, pixel: Pixel | None) -> None:
        """The gallery answers only to clicks and keys."""

    def release(self) -> None: ...
    def scroll(self, pixel: Pixel, notches: int) -> None: ...
    def drop(self, path: Path) -> None: ...
