"""Runs a command beside a fresh headless Monado, inside in-root. Also a library for tests."""

import argparse
import os
import shlex
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path

# Reached only by a failure, so it can be generous to a loaded machine.
DEADLINE_S = 300
POLL_INTERVAL_S = 0.05


def wait_until(condition: Callable[[], bool], what: str) -> None:
    deadline = time.monotonic() + DEADLINE_S
    while not condition():
        if time.monotonic() > deadline:
            raise TimeoutError(f"waited {DEADLINE_S} s for {what}")
        time.sleep(POLL_INTERVAL_S)


class Process:
    def __init__(self, child: "subprocess.Popen[bytes]", log: Path) -> None:
        self._child, self._log = child, log
        self.pid = child.pid

    def output(self) -> str:
        return self._log.read_text(errors="replace")

    def check_alive(self) -> None:
        if self._child.poll() is not None:
            raise RuntimeError(f"{self._child.args!r} ended early with status {self._child.returncode}")

    def wait_until(self, condition: Callable[[], bool], what: str) -> None:
        def alive_and_ready() -> bool:
            self.check_alive()
            return condition()

        wait_until(alive_and_ready, what)

    def finish(self) -> int:
        """Closes the standard input, and returns the exit status."""
        self._child.communicate(timeout=DEADLINE_S)
        return self._child.returncode


@contextmanager
def running(command: Sequence[str], variables: Mapping[str, str]) -> Iterator[Process]:
    """Keeps a program running with its standard input open. Its output is shown if the block fails."""
    with tempfile.NamedTemporaryFile() as log, subprocess.Popen(
            command, env={**os.environ, **variables}, stdin=subprocess.PIPE, stdout=log, stderr=log) as child:
        process = Process(child, Path(log.name))
        try:
            yield process
        except Exception:
            print(f"--- last output of {shlex.join(command)}", *process.output().splitlines()[-40:], sep="\n")
            raise
        finally:
            child.kill()


@contextmanager
def display(width: int, height: int) -> Iterator[str]:
    """Starts an X server without a screen, and gives its name."""
    command = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset", "-nocursor",
               "-screen", "0", f"{width}x{height}x24"]
    with running(command, {}) as server:
        def numbers() -> list[str]:
            return [line for line in server.output().splitlines() if line.isdigit()]

        server.wait_until(lambda: bool(numbers()), "the X server")
        yield f":{numbers()[0]}"


def remote_driver_listens() -> bool:
    port_4242, listening = ":1092", "0A"
    sockets = [line.split() for line in Path("/proc/net/tcp").read_text().splitlines()]
    return any(fields[1].endswith(port_4242) and fields[3] == listening for fields in sockets)


@contextmanager
def monado(x_display: str | None = None) -> Iterator[dict[str, str]]:
    """Starts Monado with its remote driver, drawing to the display if one is given.

    Gives the variables that lead an app to it.
    """
    if Path("/proc/net/route").read_text().splitlines()[1:]:
        raise RuntimeError("Monado's remote driver would be open to the network: start it through in-root")
    with tempfile.TemporaryDirectory() as runtime_dir:
        shared = {"XDG_RUNTIME_DIR": runtime_dir}
        own = {"XRT_NO_STDIN": "1", "P_OVERRIDE_ACTIVE_CONFIG": "remote"}
        if x_display:
            shared["DISPLAY"] = x_display
            own |= {"XRT_COMPOSITOR_FORCE_XCB": "1", "XRT_COMPOSITOR_SCALE_PERCENTAGE": "50"}
        else:
            own["XRT_COMPOSITOR_NULL"] = "1"
        # At the real-time priority that it would take, rendering in software starves everything else.
        with running(["setpriv", "--bounding-set=-sys_nice", "monado-service"], shared | own) as service:
            service.wait_until(Path(runtime_dir, "monado_comp_ipc").exists, "Monado's socket")
            service.wait_until(remote_driver_listens, "Monado's remote driver")
            yield shared
            service.check_alive()


def hide_notices() -> None:
    """For a test that judges an app's own picture, which the card of gestures would cover."""
    config = Path.home() / ".config/barehand/config.json"
    config.parent.mkdir(parents=True, exist_ok=True)
    config.write_text('{"display": {"notices": false}}')


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("command", nargs=argparse.REMAINDER)
    command = parser.parse_args().command
    if not command:
        parser.error("expected a command")
    try:
        with monado() as variables:
            subprocess.run(command, env={**os.environ, **variables}, check=True)
    except subprocess.CalledProcessError as failure:
        print(failure, file=sys.stderr)
        return failure.returncode
    return 0


if __name__ == "__main__":
    sys.exit(main())
