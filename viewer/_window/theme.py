"""Whether the system is set to dark or light."""

import os
import subprocess
import sys

from hashlife.viewer._scene.palette import DARK, LIGHT, Palette


def system_palette() -> Palette:
    """The palette that matches the system, which is the dark one if the system does not say."""
    if sys.platform == "win32":
        key = r"HKCU\Software\Microsoft\Windows\CurrentVersion\Themes\Personalize"
        return LIGHT if "0x1" in _output_of("reg", "query", key, "/v", "AppsUseLightTheme") else DARK
    if sys.platform == "darwin":
        return DARK if "dark" in _output_of("defaults", "read", "-g", "AppleInterfaceStyle") else LIGHT
    answer = os.environ.get("GTK_THEME", "").lower() or _desktop_setting("color-scheme")
    if "default" in answer or not answer:
        answer = _desktop_setting("gtk-theme")
    return DARK if "dark" in answer or not answer else LIGHT


def _desktop_setting(name: str) -> str:
    return _output_of("gsettings", "get", "org.gnome.desktop.interface", name)


def _output_of(*command: str) -> str:
    try:
        done = subprocess.run(command, capture_output=True, stdin=subprocess.DEVNULL, timeout=1, check=False)
    except (OSError, subprocess.TimeoutExpired):
        return ""
    return done.stdout.decode(errors="replace").strip().lower()
