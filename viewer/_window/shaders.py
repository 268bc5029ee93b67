"""The two programs: one turns the cells' bytes into tiles, and one tints masks."""

from hashlife.viewer._paint.cells import CHANGES_NEXT, PASTED
from hashlife.viewer._paint.overlay import SMALLEST_MARKED_CELL
from hashlife.viewer._paint.screen import Frame
from hashlife.viewer._scene.cells import JUST_DIED, NEWBORN, SURVIVOR
from hashlife.viewer._scene.marks import LIVED_CODE, MARKED_ALIVE_CODE, MARKED_DEAD_CODE, colours_of_marks
from hashlife.viewer._scene.palette import Colour, blend

_EMPTY_TILE_OPACITY = 0.08

BOARD_VERTEX = """#version 330 core
uniform vec4 texels;  // at the board's top left corner, and across it
uniform sampler2D codes;
out vec2 at, in_texture;
void main() {
    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1);
    at = texels.xy + corner * texels.zw;
    in_texture = at / vec2(textureSize(codes, 0));
    gl_Position = vec4(2.0 * corner.x - 1.0, 1.0 - 2.0 * corner.y, 0.0, 1.0);
}
"""

_BOARD_FRAGMENT = """
const vec3 MARK_TINTS[4] = vec3[4](EACH_MARK);  // marked and dead, a wall, marked and alive, and never died
uniform sampler2D codes;
uniform float fading;  // the opacity of everything, unless that is 1
uniform vec3 tile;  // in pixels: a cell's side, and the middle and half the side of its tile
in vec2 at, in_texture;
out vec4 colour;

void main() {
#if TILES
    float code = texelFetch(codes, ivec2(at), 0).r * 255.0;
#else  // quicker, and exact enough while a texel is only a few pixels wide
    float code = texture(codes, in_texture).r * 255.0;
#endif
#if PREVIEW
    bool changes = code > CHANGES_NEXT - 0.5;
    code -= changes ? CHANGES_NEXT : 0.0;
#endif
    bool alive = code > SURVIVOR - 0.5;
    vec3 tint = alive ? (code > NEWBORN - 0.5 ? NEWBORN_TINT : SURVIVOR_TINT) : GHOST_TINT;
    float cover = alive ? 1.0 : GHOST_OPACITY / (JUST_DIED * JUST_DIED) * code * code;
#if MARKS
    float mark = alive ? code - MARKED_ALIVE + 2.0 : code - MARKED_DEAD;
    if (code > (alive ? NEWBORN : JUST_DIED) + 0.5 && code < PASTED - 0.5) {
        tint = MARK_TINTS[int(mark + 0.5)];
        cover = 1.0;
    }
#endif
#if TILES
    vec2 from_middle = fract(at) * tile.x - tile.y;
    float depth = tile.z - max(abs(from_middle.x), abs(from_middle.y));
#endif
#if PREVIEW
    cover *= code > PASTED - 0.5 ? 0.7 : 1.0;
    float stroke = 0.6, frame = 0.5;  // a cell too small for its mark is dimmed or tinted
#if TILES
    if (tile.x >= SMALLEST_MARKED_CELL) {
        float weight = max(1.0, floor(tile.x * 0.09 + 0.5));
        stroke = clamp(0.65 * weight + 0.5 - 0.7071 * abs(from_middle.x + from_middle.y), 0.0, 1.0);
        frame = clamp(weight + 0.5 - depth, 0.0, 1.0);
    }
#endif
    if (changes) {
        tint = alive ? tint : mix(tint, NEWBORN_TINT, min(1.0, 2.0 * frame));
        cover = alive ? 1.0 - stroke : mix(cover, 1.0, frame);
    }
#endif
    colour = vec4(mix(EMPTY_TILE, tint, cover * OPACITY), 1.0);
#if TILES
    colour.rgb = mix(BACKGROUND, colour.rgb, clamp(depth + 0.5, 0.0, 1.0));
#endif
}
"""

SPRITE_VERTEX = """#version 330 core
uniform vec2 window;
layout(location = 0) in vec4 places;  // in the window, and in the atlas
layout(location = 1) in vec4 corner_tint;
out vec2 at;
flat out vec4 tint;
void main() {
    at = places.zw;
    tint = corner_tint;
    gl_Position = vec4(vec2(2.0, -2.0) * places.xy / window + vec2(-1.0, 1.0), 0.0, 1.0);
}
"""

SPRITE_FRAGMENT = """#version 330 core
uniform sampler2D atlas;
in vec2 at;
flat in vec4 tint;
out vec4 colour;
void main() {
    colour = vec4(tint.rgb, tint.a * texelFetch(atlas, ivec2(at), 0).r);
}
"""


def board_fragment(frame: Frame, tiles: bool) -> str:
    """With no graphics card, each uniform and each needless branch is paid for at every pixel.

    So all that seldom changes is compiled in.
    """
    palette, marks = frame.palette, colours_of_marks(frame.palette)
    empty = blend(palette.background, palette.muted, _EMPTY_TILE_OPACITY * frame.shows_empty_tiles)
    constants = {
        "TILES": int(tiles),
        "PREVIEW": int(frame.shows_preview),
        "MARKS": int(frame.shows_marks),
        "OPACITY": 1.0 if frame.opacity == 1 else "fading",
        "GHOST_OPACITY": float(palette.ghost_opacity),  # of the freshest
        "BACKGROUND": _vector(palette.background),
        "EMPTY_TILE": _vector(empty),
        "SURVIVOR_TINT": _vector(blend(empty, palette.cobalt, frame.survivor_opacity)),
        "NEWBORN_TINT": _vector(palette.coral),
        "GHOST_TINT": _vector(palette.ghost),  # and of the trail
        "EACH_MARK": ", ".join(_vector(marks[code]) for code in sorted(marks) if code != LIVED_CODE),
        "MARKED_DEAD": float(MARKED_DEAD_CODE),
        "MARKED_ALIVE": float(MARKED_ALIVE_CODE),
        "JUST_DIED": float(JUST_DIED),
        "SURVIVOR": float(SURVIVOR),
        "NEWBORN": float(NEWBORN),
        "PASTED": float(PASTED),
        "CHANGES_NEXT": float(CHANGES_NEXT),
        "SMALLEST_MARKED_CELL": float(SMALLEST_MARKED_CELL),
    }
    definitions = "".join(f"#define {name} {value}\n" for name, value in constants.items())
    return "#version 330 core\n" + definitions + _BOARD_FRAGMENT


def _vector(colour: Colour) -> str:
    return f"(vec3{tuple(colour)} / 255.0)"
