"""The tarball as a user meets it: unpacked anywhere, with its man page and its completion in real shells."""

import json
import os
import pty
import re
import select
import subprocess
import tarfile
import tempfile
import unittest
from pathlib import Path

PACKAGES = Path(os.environ["BAREHAND_PACKAGES"])
# Reached only by a failure.
DEADLINE_S = 60

# What is typed, and what Tab must make of it.
COMPLETIONS = {
    "barehand doc": "barehand doctor",
    "barehand config sh": "barehand config show",
    "barehand config show --cha": "barehand config show --changed",
    "barehand enable game --preset fing": "barehand enable game --preset finger-gun",
    "barehand replay --config trem": "barehand replay --config tremor",
    "barehand replay --config min": "barehand replay --config mine.json",
    "barehand replay my": r"barehand replay my\ hands.jsonl",
    "barehand teach a b --hand r": "barehand teach a b --hand right",
    "barehand doctor my": "barehand doctor my",
    "barehand run -- bareh": "barehand run -- barehand",
}


class Tarball(unittest.TestCase):
    def setUp(self) -> None:
        self.home = Path(self.enterContext(tempfile.TemporaryDirectory())).resolve()
        with tarfile.open(max(PACKAGES.glob("*.tar.gz"), key=os.path.getmtime)) as archive:
            archive.extractall(self.home)
        (unpacked,) = self.home.iterdir()
        self.prefix = unpacked.rename(self.home / "Spiele für 手")
        self.variables = {"HOME": str(self.home), "PATH": f"{self.prefix}/bin:/usr/bin:/bin",
                          "LANG": "C.UTF-8", "TERM": "xterm", "PREFIX_DIR": str(self.prefix),
                          "XDG_DATA_DIRS": str(self.home / "none")}
        for name in "my hands.jsonl", "mine.json":
            (self.home / name).touch()

    def run_ok(self, *command: str) -> str:
        result = subprocess.run(command, env=self.variables, cwd=self.home, capture_output=True, text=True)
        self.assertEqual((result.returncode, result.stderr), (0, ""), result.stdout)
        return result.stdout

    def test_it_replays_and_installs_from_where_it_lies(self) -> None:
        self.run_ok("barehand", "simulate", "--out", "demo.jsonl")
        self.assertIn("right trigger/value", self.run_ok("barehand", "replay", "demo.jsonl"))
        self.run_ok("barehand", "install")
        self.variables["XR_RUNTIME_JSON"] = str(self.prefix / "lib/barehand/replay_runtime.json")
        findings = json.loads(self.run_ok("barehand", "doctor", "--json"))["findings"]
        self.assertIn("layer-found", [finding["id"] for finding in findings])

    def test_the_manuals_links_lead_somewhere(self) -> None:
        pages = list((self.prefix / "share/doc/barehand").glob("**/*.md"))
        self.assertGreater(len(pages), 5)
        for page in pages:
            prose = re.sub(r"```.*?```", "", page.read_text(encoding="utf-8"), flags=re.S)
            for link in re.findall(r"\]\(([^):#]+)[)#]", prose):
                self.assertTrue((page.parent / link).exists(), f"{page.name} links to {link}")

    def test_the_man_page_is_clean_and_has_every_command_and_option(self) -> None:
        page = self.run_ok("groff", "-man", "-ww", "-Tascii", "-P-cbou", "-rLL=200n",
                           str(self.prefix / "share/man/man1/barehand.1"))
        commands = re.findall(r"^  (\w+)  ", self.run_ok("barehand", "--help"), re.M)
        self.assertIn("doctor", commands)
        for command in *commands, "config check", "config show":
            self.assertIn(f"\n   barehand {command}", page)
            for option in re.findall(r"^  (--[\w-]+)", self.run_ok("barehand", *command.split(), "-h"), re.M):
                self.assertIn(option, page.partition(f"\n   barehand {command}")[2])

    def check_tab(self, shell: list[str], set_up: str) -> None:
        """Types each line and Tab at a terminal, then has the shell write out the line that it holds."""
        terminal, shells_end = pty.openpty()
        self.addCleanup(os.close, terminal)
        process = self.enterContext(subprocess.Popen(
            ["setsid", "--ctty", *shell], env=self.variables, cwd=self.home,
            stdin=shells_end, stdout=shells_end, stderr=shells_end))
        self.addCleanup(process.kill)
        os.close(shells_end)

        def answer_to(keys: str) -> str:
            os.write(terminal, keys.encode())
            shown = b""
            while not (found := re.search(rb"<<(.*)>>.*ready> ", shown, re.S)):
                self.assertTrue(select.select([terminal], [], [], DEADLINE_S)[0], shown)
                shown += os.read(terminal, 4096)
            return found[1].decode().strip()

        answer_to(f"{set_up}; PS1='ready''> '; show() {{ echo '<'\"<$1>\"'>'; }}; show\n")
        for typed, expected in COMPLETIONS.items():
            # Ctrl-A and Ctrl-E go to the line's ends.
            self.assertEqual(answer_to(f"{typed}\t\x01show '\x05'\n"), expected)

    def test_bash_completes(self) -> None:
        self.check_tab(["bash", "--norc"], ". /usr/share/bash-completion/bash_completion; "
                       '. "$PREFIX_DIR/share/bash-completion/completions/barehand"')

    def test_zsh_completes(self) -> None:
        self.check_tab(["zsh", "-f"], 'bindkey -e; fpath+=("$PREFIX_DIR/share/zsh/vendor-completions"); '
                       "autoload compinit; compinit -u -D")


if __name__ == "__main__":
    unittest.main()
