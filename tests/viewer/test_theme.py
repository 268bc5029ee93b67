import sys

import pytest

from hashlife.viewer._window import theme


@pytest.mark.parametrize(
    ("platform", "answers", "expected"),
    [
        ("linux", {"color-scheme": "'prefer-dark'", "gtk-theme": "'adwaita'"}, "dark"),
        ("linux", {"color-scheme": "'prefer-light'"}, "light"),
        ("linux", {"color-scheme": "'default'", "gtk-theme": "'adwaita'"}, "light"),
        ("linux", {"color-scheme": "'default'", "gtk-theme": "'yaru-dark'"}, "dark"),
        ("linux", {}, "dark"),
        ("darwin", {"AppleInterfaceStyle": "dark"}, "dark"),
        ("darwin", {}, "light"),
        ("win32", {"AppsUseLightTheme": "appsuselighttheme reg_dword 0x1"}, "light"),
        ("win32", {"AppsUseLightTheme": "appsuselighttheme reg_dword 0x0"}, "dark"),
    ],
)
def test_the_theme_follows_what_the_system_answers(monkeypatch, platform, answers, expected):
    with monkeypatch.context() as patch:
        patch.delenv("GTK_THEME", raising=False)
        patch.setattr(sys, "platform", platform)
        patch.setattr(theme, "_output_of", lambda *command: answers.get(command[-1], ""))
        assert theme.system_palette().name == expected


def test_a_missing_program_gives_no_answer(tmp_path):
    assert theme._output_of(str(tmp_path / "missing")) == ""
