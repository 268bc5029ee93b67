import errno
import json
import multiprocessing
import os
import signal
import subprocess
import sys
import time
from collections import Counter
from textwrap import dedent

import pytest

from hashlife import Pattern, PatternError
from hashlife.analysis import search, settle, verify

PYTHON = [sys.executable, "-P", "-m"]
starting_afresh = pytest.mark.parametrize(
    "method", sorted({"spawn", "forkserver"} & {*multiprocessing.get_all_start_methods()})
)


def wait_until(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def soups_saved(folder):
    checkpoint = folder / "checkpoint.json"
    return json.loads(checkpoint.read_text())["search"]["soups"] if checkpoint.exists() else 0


def run_script(folder, body):
    script = folder / "script.py"
    script.write_text("import json, multiprocessing\nfrom hashlife.analysis import search\n" + dedent(body))
    return subprocess.run([sys.executable, script], cwd=folder, capture_output=True, text=True, timeout=120)


def test_the_result_is_that_of_settling_each_soup():
    result = search("sum", 60, workers=1)
    settled = [settle(Pattern.numbered_soup("sum", number)) for number in range(60)]
    assert result.census == sum((Counter(each.census) for each in settled), Counter())
    assert result.histogram == Counter(each.generation // 100 * 100 for each in settled)
    assert [soup.lifespan for soup in result.longest] == sorted(
        (each.generation for each in settled), reverse=True
    )[:10]
    assert result.names["xs4_33"] == "block" and result.unproved == ()
    assert result.samples and all(
        code in settled[n].census for code in result.samples for n in result.samples[code]
    )
    last = result.longest[-1]
    assert verify(last.certificate, Pattern.numbered_soup("sum", last.number)).generation == last.lifespan


def test_any_number_of_workers_gives_the_same_result():
    assert search("workers", 700, workers=1) == search("workers", 700, workers=3)


@starting_afresh
def test_workers_that_start_afresh_give_the_same_result(tmp_path, method):
    finished = run_script(
        tmp_path,
        f"""
        if __name__ == "__main__":
            multiprocessing.set_start_method({method!r})
            print(json.dumps(search("afresh", 100, workers=2).census))
        """,
    )
    assert finished.stderr == ""
    assert json.loads(finished.stdout) == search("afresh", 100, workers=1).census


@starting_afresh
def test_a_script_without_the_main_guard_is_told_so(tmp_path, method):
    finished = run_script(
        tmp_path,
        f"""
        multiprocessing.set_start_method({method!r}, force=True)
        try:
            search("unguarded", 100, workers=2)
        except ChildProcessError as error:
            print(error)
        """,
    )
    assert 'if __name__ == "__main__":' in finished.stdout and "memory" not in finished.stdout


def test_a_killed_worker_ends_the_search_and_the_checkpoint_resumes(tmp_path):
    others = set(multiprocessing.active_children())

    def kill_a_worker(done):
        for worker in list(set(multiprocessing.active_children()) - others)[: done > 0]:
            worker.kill()

    with pytest.raises(ChildProcessError, match="worker process was killed"):
        search("killed", 10**9, workers=2, folder=tmp_path, progress=kill_a_worker)
    assert set(multiprocessing.active_children()) == others
    total = soups_saved(tmp_path) + 50
    assert search("killed", total, workers=1, folder=tmp_path) == search("killed", total, workers=1)


def test_soups_that_are_not_proved_are_listed_and_left_out():
    with pytest.warns(RuntimeWarning, match="explode(?!.*--effort)"):
        result = search("bang", 3, rule="B2/S", effort=0.01, workers=1)
    assert (result.unproved, result.census, result.longest) == ((0, 1, 2), {}, ())


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("rule", ["B2/S", "B34/S23", "B37/S23", "B3/S12345", "B1357/S1357"])
def test_an_exploding_rule_is_named_before_any_soup_is_proved(rule):
    with pytest.raises(RuntimeWarning, match=f"{rule}.*--effort 0.01"):
        search("bang", 10**9, rule=rule, progress=lambda _: pytest.fail("the search began"))


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("rule", ["B3/S23", "B36/S23", "B3678/S34678"])
def test_a_rule_in_which_soups_die_down_gets_no_warning(rule):
    assert search("calm", 16, rule=rule, workers=1).unproved == ()


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
@pytest.mark.parametrize(("how", "status"), [("SIGINT", 130), ("SIGKILL", -9)])
def test_an_interrupted_search_resumes_to_the_same_result(tmp_path, how, status):
    command = [
        *PYTHON,
        "hashlife",
        "search",
        "--seed",
        "resume",
        "--soups",
        "1e9",
        "-o",
        tmp_path,
        "--workers",
        "2",
    ]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True, start_new_session=True) as running:
        try:
            wait_until(lambda: soups_saved(tmp_path))
        finally:
            (os.killpg if how == "SIGINT" else os.kill)(running.pid, getattr(signal, how))
        # The workers hold the pipe too, so this returns only once they have gone.
        assert "Traceback" not in running.communicate(timeout=60)[1]
    assert running.returncode == status
    first, total = [], soups_saved(tmp_path) + 300
    assert search("resume", total, folder=tmp_path, progress=first.append) == search("resume", total)
    assert first[0] == total - 300


def test_a_checkpoint_belongs_to_one_search(tmp_path):
    result = search("mine", 20, folder=tmp_path, workers=1)
    assert json.loads((tmp_path / "result.json").read_text())["census"] == result.census
    saved = (tmp_path / "checkpoint.json").read_text()
    for arguments, cause in [(("yours", 20), "seed"), (("mine", 10), "already holds 20")]:
        with pytest.raises(PatternError, match=cause):
            search(*arguments, folder=tmp_path)
    with pytest.raises(PatternError, match="rule"):
        search("mine", 20, rule="B36/S23", folder=tmp_path)
    assert (tmp_path / "checkpoint.json").read_text() == saved
    for text, cause in [
        (saved[:-9], "damaged"),
        (saved.replace('"soups": 20', '"soups": 19'), "damaged"),
        (saved.replace('"version": 3', '"version": 4'), "upgrade"),
    ]:
        (tmp_path / "checkpoint.json").write_text(text)
        with pytest.raises(PatternError, match=cause):
            search("mine", 20, folder=tmp_path)


def test_a_second_search_in_a_folder_is_refused(tmp_path):
    refusals = []

    def intrude(done):
        if done == 0:
            command = [*PYTHON, "hashlife", "search", "--seed", "first", "--soups", "5", "-o", tmp_path]
            refusals.append(subprocess.run(command, capture_output=True, text=True, timeout=120))
            with pytest.raises(PatternError, match="another search is running"):
                search("first", 5, folder=tmp_path)

    result = search("first", 20, workers=1, folder=tmp_path, progress=intrude)
    assert refusals[0].returncode == 2 and f"another search is running in {tmp_path}" in refusals[0].stderr
    assert json.loads((tmp_path / "result.json").read_text())["census"] == result.census
    assert search("first", 21, workers=1, folder=tmp_path).soups == 21


def test_a_file_system_without_locks_is_not_taken_for_another_search(tmp_path, monkeypatch):
    def refuse(*_):
        raise OSError(errno.ENOLCK, os.strerror(errno.ENOLCK))

    monkeypatch.setattr(pytest.importorskip("fcntl"), "flock", refuse)
    with pytest.raises(OSError, match=r"\.lock") as raised:
        search("a", 1, folder=tmp_path)
    assert raised.value.errno == errno.ENOLCK


def test_what_a_killed_search_left_half_written_is_cleared_away(tmp_path):
    folder = tmp_path / "found [1]"
    folder.mkdir()
    run_script(
        tmp_path,
        """
        import os
        from hashlife._support.files import replacing
        with replacing("found [1]/checkpoint.json"), replacing("found [1]/result.json"):
            with replacing("found [1]/picture.gif"):
                os._exit(1)
        """,
    )
    assert len(list(folder.glob(".*.part"))) == 3
    search("tidy", 1, folder=folder)
    assert [draft.name.split(".")[1] for draft in folder.glob(".*.part")] == ["picture"]
