"""Names for pyglet's keys. Characters come as text instead, so that they follow the keyboard's layout."""

from pyglet.window import key

MOTIONS = {
    key.MOTION_LEFT: "Left",
    key.MOTION_RIGHT: "Right",
    key.MOTION_UP: "Up",
    key.MOTION_DOWN: "Down",
    key.MOTION_BACKSPACE: "Backspace",
    key.MOTION_DELETE: "Delete",
    key.MOTION_BEGINNING_OF_LINE: "Home",
    key.MOTION_END_OF_LINE: "End",
    key.MOTION_PREVIOUS_PAGE: "PageUp",
    key.MOTION_NEXT_PAGE: "PageDown",
}
_NAMED = {
    key.ENTER: "Enter",
    key.NUM_ENTER: "Enter",
    key.ESCAPE: "Esc",
    key.TAB: "Tab",
    **{getattr(key, f"F{number}"): f"F{number}" for number in range(1, 13)},
}


def name_of(symbol: int | None, modifiers: int) -> str | None:
    # Cocoa has no symbol for some keys. Those with Alt are the desktop's own, or AltGr making a character.
    if symbol is None or modifiers & key.MOD_ALT:
        return None
    if modifiers & (key.MOD_CTRL | key.MOD_COMMAND) and key.SPACE <= symbol <= key.Z:
        return "Ctrl+" + "Shift+" * bool(modifiers & key.MOD_SHIFT) + (chr(symbol).upper().strip() or "Space")
    return _NAMED.get(symbol)
