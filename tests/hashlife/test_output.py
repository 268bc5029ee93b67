import os
import stat

import pytest

from hashlife._support.files import check_writable, replacing
from hashlife._support.text import one_line

posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX files")


def test_an_interrupted_write_leaves_the_old_file(tmp_path):
    (tmp_path / "a").write_text("old")
    with pytest.raises(KeyboardInterrupt), replacing(tmp_path / "a") as file:
        file.write(b"new")
        raise KeyboardInterrupt
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]


@posix
def test_a_link_and_its_file_s_permissions_are_kept(tmp_path):
    (tmp_path / "a").touch(0o600)
    (tmp_path / "link").symlink_to("a")
    with replacing(tmp_path / "link") as file:
        file.write(b"new")
    assert (tmp_path / "link").is_symlink()
    assert ((tmp_path / "a").read_text(), stat.S_IMODE((tmp_path / "a").stat().st_mode)) == ("new", 0o600)


@posix
def test_a_pipe_is_written_to_and_not_replaced(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    with open(os.open(tmp_path / "pipe", os.O_RDONLY | os.O_NONBLOCK), "rb") as reader:
        with replacing(tmp_path / "pipe") as file:
            file.write(b"new")
        assert reader.read() == b"new"


def test_errors_name_the_file_and_not_its_draft(tmp_path):
    with pytest.raises(FileNotFoundError) as raised, replacing(tmp_path / "absent" / "a"):
        pass
    assert raised.value.filename == str(tmp_path / "absent" / "a")


def test_check_writable(tmp_path):
    check_writable(tmp_path / "a")
    assert not list(tmp_path.iterdir())
    with pytest.raises(IsADirectoryError):
        check_writable(tmp_path)
    with pytest.raises(FileNotFoundError):
        check_writable(tmp_path / "absent" / "a")


@pytest.mark.skipif(os.name != "posix" or os.geteuid() == 0, reason="needs a user whom permissions bind")
def test_a_file_in_a_read_only_folder_is_not_writable(tmp_path):
    (tmp_path / "a").touch()
    tmp_path.chmod(0o500)
    with pytest.raises(PermissionError):
        check_writable(tmp_path / "a")


def test_one_line():
    assert one_line("é\n\r\u2028\x1b[2J\u202e\ud800") == "é   \ufffd[2J\ufffd\ufffd"
