import signal

import pytest
from hypothesis import HealthCheck, settings

import hashlife
from hashlife._engine import helping, kernel, lock

settings.register_profile(
    "seeded", derandomize=True, deadline=None, max_examples=60, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")
# A shell starts background jobs with Ctrl-C ignored, which the processes that tests interrupt would inherit.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(params=kernel.kernel_names())
def each_kernel(request):
    kernel.use_kernel(request.param)
    lock.empty_cache()
    yield request.param
    kernel.use_kernel(kernel.kernel_names()[0])


@pytest.fixture
def memory_limit():
    """Sets the limit for one test."""
    yield hashlife.set_memory_limit
    hashlife.set_memory_limit(None)


@pytest.fixture
def threads():
    """Sets the number of threads for one test. They all take part, however short or serial a jump is."""
    helping.force_helpers(True)
    yield hashlife.set_threads
    helping.force_helpers(False)
    hashlife.set_threads(None)


@pytest.fixture
def cli(capsys):
    """Runs the command in this process, and gives its exit status, output and errors."""
    from hashlife.cli import main

    def run(*arguments):
        with pytest.raises(SystemExit) as ended:
            main([str(argument) for argument in arguments])
        return (ended.value.code, *capsys.readouterr())

    yield run
    hashlife.set_memory_limit(None)
    hashlife.set_threads(None)
