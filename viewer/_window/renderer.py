"""Every call to OpenGL."""

import ctypes
import struct
from collections.abc import Callable
from functools import lru_cache

import numpy as np
from pyglet import gl
from pyglet.graphics.shader import Shader, ShaderProgram

from hashlife.viewer._paint.canvas import PixelBox, Sprite
from hashlife.viewer._paint.masks import Mask
from hashlife.viewer._paint.screen import Frame
from hashlife.viewer._scene.cells import Bytes
from hashlife.viewer._scene.palette import Colour, tile_gap
from hashlife.viewer._window import shaders

CONFIG = gl.Config(  # type: ignore[abstract]
    double_buffer=True, major_version=3, minor_version=3, forward_compatible=True
)
_ATLAS_SIDE = 4096
_CORNERS = (0, 0), (1, 0), (0, 1), (1, 0), (0, 1), (1, 1)
_VERTEX = struct.Struct("8f")  # places in the window and in the atlas, and a tint


def _generate(make: Callable[..., object]) -> int:
    name = gl.GLuint()
    make(1, ctypes.byref(name))
    return name.value


def _program(vertex: str, fragment: str) -> ShaderProgram:
    return ShaderProgram(Shader(vertex, "vertex"), Shader(fragment, "fragment"))


class _Texture:
    """A texture with one byte for each texel."""

    def __init__(self) -> None:
        self._name, self._shape = _generate(gl.glGenTextures), (0, 0)
        self.bind()
        for setting in (gl.GL_TEXTURE_MIN_FILTER, gl.GL_TEXTURE_MAG_FILTER):
            gl.glTexParameteri(gl.GL_TEXTURE_2D, setting, gl.GL_NEAREST)

    def bind(self) -> None:
        gl.glBindTexture(gl.GL_TEXTURE_2D, self._name)

    def reserve(self, height: int, width: int) -> None:
        if height > self._shape[0] or width > self._shape[1]:
            self._shape = height, width = max(height, self._shape[0]), max(width, self._shape[1])
            gl.glTexImage2D(
                gl.GL_TEXTURE_2D, 0, gl.GL_R8, width, height, 0, gl.GL_RED, gl.GL_UNSIGNED_BYTE, None
            )

    def write(self, texels: Bytes, x: int = 0, y: int = 0) -> None:
        texels = np.ascontiguousarray(texels)
        height, width = texels.shape
        gl.glTexSubImage2D(
            gl.GL_TEXTURE_2D, 0, x, y, width, height, gl.GL_RED, gl.GL_UNSIGNED_BYTE, texels.ctypes.data
        )


class _Atlas:
    """One texture that holds all the masks, packed in rows. When it is full it starts again."""

    def __init__(self) -> None:
        self.texture = _Texture()
        self.texture.reserve(_ATLAS_SIDE, _ATLAS_SIDE)
        self._empty()

    def _empty(self) -> None:
        self.places: dict[Mask, tuple[int, int]] = {}
        self._x = self._y = self._shelf_height = 0

    def take(self, masks: set[Mask]) -> None:
        if not all(self._add(mask) for mask in masks if mask not in self.places):
            self._empty()
            for mask in sorted(masks, key=lambda mask: mask.height):
                self._add(mask)

    def _add(self, mask: Mask) -> bool:
        if self._x + mask.width > _ATLAS_SIDE:
            self._x, self._y, self._shelf_height = 0, self._y + self._shelf_height, 0
        if self._y + mask.height > _ATLAS_SIDE or mask.width > _ATLAS_SIDE:
            return False
        self.texture.write(mask.coverage, self._x, self._y)
        self.places[mask] = self._x, self._y
        self._x, self._shelf_height = self._x + mask.width, max(self._shelf_height, mask.height)
        return True


class Renderer:
    def __init__(self) -> None:
        gl.glPixelStorei(gl.GL_UNPACK_ALIGNMENT, 1)
        gl.glBlendFuncSeparate(gl.GL_SRC_ALPHA, gl.GL_ONE_MINUS_SRC_ALPHA, gl.GL_ZERO, gl.GL_ONE)
        self._cells, self._atlas = _Texture(), _Atlas()
        self._uploaded: Bytes | None = None
        self._board_programs: dict[str, ShaderProgram] = {}
        self._sprite_program = _program(shaders.SPRITE_VERTEX, shaders.SPRITE_FRAGMENT)
        self._no_vertices, self._sprite_vertices = (_generate(gl.glGenVertexArrays) for _ in range(2))
        self._buffer = _generate(gl.glGenBuffers)
        gl.glBindVertexArray(self._sprite_vertices)
        gl.glBindBuffer(gl.GL_ARRAY_BUFFER, self._buffer)
        for attribute in (0, 1):
            gl.glEnableVertexAttribArray(attribute)
            gl.glVertexAttribPointer(attribute, 4, gl.GL_FLOAT, gl.GL_FALSE, 32, 16 * attribute)

    def draw(self, frame: Frame, width: int, height: int) -> None:
        red, green, blue = frame.palette.panel
        gl.glClearColor(red / 255, green / 255, blue / 255, 1)
        gl.glClear(gl.GL_COLOR_BUFFER_BIT)
        x, y, across, down = frame.board
        gl.glViewport(x, height - y - down, across, down)
        gl.glScissor(x, height - y - down, across, down)
        self._draw_cells(frame)
        if frame.on_top:
            gl.glViewport(0, 0, width, height)
            self._draw_sprites(frame, width, height)

    def _draw_cells(self, frame: Frame) -> None:
        cells = frame.cells
        self._cells.bind()
        if cells.codes is not self._uploaded:
            self._uploaded = cells.codes
            self._cells.reserve(*cells.codes.shape)
            self._cells.write(cells.codes)
        gap = tile_gap(cells.size)
        if (source := shaders.board_fragment(frame, tiles=gap > 0)) not in self._board_programs:
            self._board_programs[source] = _program(shaders.BOARD_VERTEX, source)
        program = self._board_programs[source]
        program.use()
        program["texels"] = tuple(pixels / cells.size for pixels in (*cells.offset, *frame.board[2:]))
        if frame.opacity != 1:
            program["fading"] = frame.opacity
        if gap:
            program["tile"] = cells.size, gap // 2 + (cells.size - gap) / 2, (cells.size - gap) / 2
        gl.glBindVertexArray(self._no_vertices)
        gl.glDrawArrays(gl.GL_TRIANGLE_STRIP, 0, 4)

    def _draw_sprites(self, frame: Frame, width: int, height: int) -> None:
        sprites = frame.on_board + frame.on_top
        self._atlas.texture.bind()
        self._atlas.take({sprite.mask for sprite in sprites})
        vertices = _vertices(sprites, self._atlas.places)
        self._sprite_program.use()
        self._sprite_program["window"] = width, height
        gl.glBindVertexArray(self._sprite_vertices)
        gl.glBindBuffer(gl.GL_ARRAY_BUFFER, self._buffer)
        gl.glBufferData(gl.GL_ARRAY_BUFFER, len(vertices), vertices, gl.GL_STREAM_DRAW)
        clipped = len(_CORNERS) * len(frame.on_board)
        gl.glEnable(gl.GL_BLEND)
        gl.glEnable(gl.GL_SCISSOR_TEST)
        gl.glDrawArrays(gl.GL_TRIANGLES, 0, clipped)
        gl.glDisable(gl.GL_SCISSOR_TEST)
        gl.glDrawArrays(gl.GL_TRIANGLES, clipped, len(_CORNERS) * len(frame.on_top))
        gl.glDisable(gl.GL_BLEND)


def _vertices(sprites: list[Sprite], places: dict[Mask, tuple[int, int]]) -> bytes:
    return b"".join([_two_triangles(*sprite[1:], places.get(sprite.mask)) for sprite in sprites])


@lru_cache(maxsize=4096)
def _two_triangles(
    source: PixelBox, place: PixelBox, colour: Colour, opacity: float, in_atlas: tuple[int, int] | None
) -> bytes:
    if in_atlas is None:
        return bytes(_VERTEX.size * len(_CORNERS))
    (x, y, width, height), tint = place, [part / 255 for part in colour]
    left, top = source[0] + in_atlas[0], source[1] + in_atlas[1]
    return b"".join(
        _VERTEX.pack(
            x + dx * width, y + dy * height, left + dx * source[2], top + dy * source[3], *tint, opacity
        )
        for dx, dy in _CORNERS
    )


def read_pixels(width: int, height: int) -> Bytes:
    """What has just been drawn, as [row, column, channel]."""
    pixels = np.empty((height, width, 4), np.uint8)
    gl.glReadPixels(0, 0, width, height, gl.GL_RGBA, gl.GL_UNSIGNED_BYTE, pixels.ctypes.data)
    return pixels[::-1, :, :3]
