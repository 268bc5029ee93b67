"""A private X server, and real keys and clicks on it."""

import os
import shutil
import subprocess

import pytest
from viewing import PATIENCE


def unavailable(reason):
    if os.environ.get("HASHLIFE_REQUIRE_DISPLAY") == "1":
        pytest.fail(f"HASHLIFE_REQUIRE_DISPLAY is set, but {reason}")
    pytest.skip(reason)


def require(*programs):
    if missing := [program for program in programs if shutil.which(program) is None]:
        unavailable(f"window tests need {' and '.join(missing)}")


class Xvfb:
    def __init__(self, *options):
        require("Xvfb", "xdotool")
        # Without -r, a key whose release is late on a busy machine would repeat.
        usual = ["-displayfd", "1", "-screen", "0", "1600x1200x24", "-nolisten", "tcp", "-r"]
        self._server = subprocess.Popen(
            ["Xvfb", *usual, *options], stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
        )
        number = self._server.stdout.readline().decode().strip()
        if not number:
            self.stop()
            unavailable("Xvfb would not start")
        self.name = f":{number}"

    @property
    def environment(self):
        return {**os.environ, "DISPLAY": self.name}

    def xdotool(self, *words):
        command = ["xdotool"]
        for word in map(str, words):
            command += [word, "--delay", "0"] if word in ("click", "key", "type") else [word]
        done = subprocess.run(command, env=self.environment, capture_output=True, text=True, timeout=PATIENCE)
        return done.stdout

    def stop(self):
        self._server.terminate()
        self._server.communicate()
