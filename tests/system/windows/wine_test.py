"""The Windows zip, unpacked and used under Wine, by a user whose folders have names beyond any code page.

Usage: wine_test.py LINUX_BUILD_DIR WINDOWS_BUILD_DIR [UNITTEST_OPTION...]
"""

import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
import time
import unittest
from collections.abc import Callable
from pathlib import Path

SOURCE = Path(__file__).resolve().parents[3]
RECORDINGS = SOURCE / os.environ.get("BAREHAND_TRACES", "../shared/traces")
LINUX_BUILD, WINDOWS_BUILD = (Path(folder).resolve() for folder in sys.argv[1:3])
LAYERS_KEY = r"\SOFTWARE\Khronos\OpenXR\1\ApiLayers\Implicit"
LAYERS_KEY_32 = LAYERS_KEY.replace("Khronos", r"WOW6432Node\Khronos")
DEADLINE_S = 120


def windows_path(path: Path) -> str:
    return "Z:" + str(path).replace("/", "\\")


def presses_in(report: str) -> list[tuple[str, float]]:
    return sorted((name, float(start)) for name, start in re.findall(r"^  (.*) from (\S+) s", report, re.M))


class Wine(unittest.TestCase):
    home: Path
    prefix: Path
    variables: dict[str, str]

    @classmethod
    def setUpClass(cls) -> None:
        scratch = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        cls.home = scratch / "Zoë 手 руки"
        (cls.home / "temp").mkdir(parents=True)
        (package,) = WINDOWS_BUILD.glob("packages/*.zip")
        shutil.unpack_archive(package, cls.home)
        (cls.prefix,) = cls.home.glob("barehand-*")
        for game in "game.exe", "drawing_game.exe":
            shutil.copy(WINDOWS_BUILD / "tests/bin" / game, cls.home)
        x_server = cls.enterClassContext(subprocess.Popen(
            ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset"], stdout=subprocess.PIPE, text=True))
        cls.addClassCleanup(x_server.terminate)
        assert x_server.stdout
        cls.variables = {
            "PATH": os.environ["PATH"], "HOME": str(scratch), "LANG": "C.UTF-8", "WINEDEBUG": "-all",
            "WINEPREFIX": str(scratch / "wine"), "WINEDLLOVERRIDES": "mscoree,mshtml,winemenubuilder.exe=",
            "DISPLAY": ":" + x_server.stdout.readline().strip(),
            "XR_RUNTIME_JSON": windows_path(cls.prefix / "lib/barehand/replay_runtime.json")}
        (scratch / "wine").mkdir()
        subprocess.run(["wineserver", "--persistent"], env=cls.variables, check=True)
        cls.addClassCleanup(subprocess.call, ["wineserver", "--wait"], env=cls.variables)
        cls.addClassCleanup(subprocess.call, ["wineserver", "--kill"], env=cls.variables)
        # Wine's services inherit the first program's output, and would keep a pipe open.
        subprocess.run(["wineboot"], env=cls.variables, check=True, stdout=subprocess.DEVNULL,
                       stderr=subprocess.DEVNULL)
        for name, folder in ("APPDATA", "roaming"), ("LOCALAPPDATA", "local"), ("TMP", "temp"):
            for key in "Environment", "Volatile Environment":
                value = windows_path(cls.home / folder)
                cls.wine("reg", "add", "HKCU\\" + key, "/f", "/v", name, "/d", value)

    def tearDown(self) -> None:
        self.barehand("uninstall")
        shutil.rmtree(self.home / "roaming", ignore_errors=True)
        shutil.rmtree(self.home / "local/barehand/apps", ignore_errors=True)

    @classmethod
    def wine(cls, *command: str) -> "subprocess.CompletedProcess[str]":
        return subprocess.run(["wine", *command], env=cls.variables, cwd=cls.home, stdin=subprocess.DEVNULL,
                              capture_output=True, encoding="utf-8", errors="replace", timeout=DEADLINE_S)

    def barehand(self, *arguments: str, code: int = 0) -> str:
        ended = self.wine(str(self.prefix / "bin/barehand.exe"), *arguments)
        self.assertEqual(ended.returncode, code, ended.stdout + ended.stderr)
        return ended.stdout if code in (0, 42) else ended.stdout + ended.stderr

    def start(self, *command: str) -> "subprocess.Popen[str]":
        process = self.enterContext(subprocess.Popen(
            ["wine", *command], env=self.variables, cwd=self.home, stdin=subprocess.PIPE,
            stdout=subprocess.PIPE, encoding="utf-8"))
        self.addCleanup(process.kill)
        return process

    def start_game(self) -> Callable[[], float]:
        """Gives a function that plays on, and says how hard a fist squeezes."""
        game = self.start("game.exe")
        assert game.stdout
        game.stdout.readline()

        def squeeze() -> float:
            assert game.stdout
            print(file=game.stdin, flush=True)
            return float(game.stdout.readline())

        return squeeze

    def wait_until(self, condition: Callable[[], bool]) -> None:
        deadline = time.monotonic() + DEADLINE_S
        while not condition():
            self.assertLess(time.monotonic(), deadline)
            time.sleep(0.05)

    def test_traces_meet_their_expectations(self) -> None:
        traces = shutil.copytree(SOURCE / "tests/traces", self.home / "Spuren ü")
        expectations = list(traces.glob("**/*.expect.json"))
        self.assertTrue(expectations)
        for expectation in expectations:
            stem = windows_path(expectation).removesuffix(".expect.json")
            has_config = Path(str(expectation).replace(".expect.", ".config.")).exists()
            config = ["--config", stem + ".config.json"] if has_config else []
            report = self.barehand("replay", stem + ".jsonl", "--expect", stem + ".expect.json", *config)
            self.assertIn("As expected by " + stem, report)

    @unittest.skipUnless(RECORDINGS.is_dir(), "there are no recorded hands; see BAREHAND_TRACES")
    def test_recordings_press_what_they_press_on_linux(self) -> None:
        clips = [clip for clip in RECORDINGS.glob("*/*.jsonl") if not clip.parent.name.startswith("static")]
        count = 0
        for clip in clips:
            on_linux = subprocess.check_output([LINUX_BUILD / "bin/barehand", "replay", clip], text=True)
            self.assertEqual(presses_in(self.barehand("replay", windows_path(clip))), presses_in(on_linux))
            count += len(presses_in(on_linux))
        self.assertGreater(count, 0)

    def test_files_are_written_and_bad_ones_named(self) -> None:
        self.barehand("simulate", "--out", "手.jsonl")
        self.barehand("replay", "手.jsonl", "--out", "видно.jsonl")
        self.barehand("replay", "手.jsonl", "--out", "видно.jsonl")
        self.assertIn('"squeeze/value":1', (self.home / "видно.jsonl").read_text())
        self.assertIn("手.html", self.barehand("view", "手.jsonl", "--compare", "social"))
        self.assertIn("the bend of the middle", (self.home / "手.html").read_text())
        (self.home / "ö.json").write_bytes(b'\xef\xbb\xbf{\r\n"version": "one"\r\n}\r\n')
        self.assertRegex(self.barehand("replay", "手.jsonl", "--config", "ö.json", code=3), "ö.json.*version")
        self.assertIn("no such file", self.barehand("replay", "ü.jsonl", code=3).lower())
        self.assertEqual(list((self.home / "temp").glob("barehand-*")), [])

    def test_install_uses_the_registry_and_removes_only_its_own(self) -> None:
        for hive, scope in ("HKCU", list[str]()), ("HKLM", ["--system"]):
            self.wine("reg", "add", hive + LAYERS_KEY, "/v", r"C:\other.json", "/t", "REG_DWORD", "/d", "1")
            self.barehand("install", *scope)
            self.barehand("install", *scope)
            listed = self.wine("reg", "query", hive + LAYERS_KEY).stdout
            (manifest,) = re.findall(r"(\w:.*barehand-installed.json)\s+REG_DWORD\s+0x0", listed)
            text = self.wine("cmd", "/c", "type", manifest).stdout
            # Khronos's loader can open no other path.
            self.assertTrue((manifest + json.loads(text)["api_layer"]["library_path"]).isascii(), text)
            self.assertRegex(self.barehand("doctor"), r"(?s)tracks hands.*Found: .*barehand-installed.json")
            self.barehand("uninstall", *scope)
            listed = self.wine("reg", "query", hive + LAYERS_KEY).stdout
            self.assertIn("other.json", listed)
            self.assertNotIn("barehand", listed)
            self.wine("reg", "delete", hive + LAYERS_KEY, "/f")

    def listed_layers(self, key: str) -> dict[str, bool]:
        """Whether each manifest is switched on."""
        listed = self.wine("reg", "query", key).stdout
        return {name: value == "0" for name, value in re.findall(r"(\w:.*json)\s+REG_DWORD\s+0x(.)", listed)}

    def listed_libraries(self, key: str) -> list[str]:
        manifests = (self.wine("cmd", "/c", "type", name).stdout for name in self.listed_layers(key))
        return sorted(json.loads(text)["api_layer"]["library_path"].split("\\")[-1] for text in manifests)

    def test_each_kind_of_app_finds_a_layer_that_it_can_load(self) -> None:
        # 32-bit apps read the same list of the user's as others do, and a list of their own of the system's.
        self.barehand("enable", "Spiel ä")
        self.assertEqual(self.listed_libraries("HKCU" + LAYERS_KEY),
                         ["barehand_layer.dll", "barehand_layer_32.dll"])
        self.assertNotIn("warning", self.barehand("doctor"))
        (self.home / "local/barehand/barehand-enabled-apps-32.json").unlink()
        self.assertIn("is from another release", self.barehand("doctor"))
        self.barehand("enable", "Spiel ä")
        self.barehand("disable", "Spiel ä")
        self.assertEqual(self.listed_layers("HKCU" + LAYERS_KEY), {})
        shutil.rmtree(self.home / "roaming")

        self.barehand("enable", "Spiel ä", "--system")
        self.assertEqual(self.listed_libraries("HKLM" + LAYERS_KEY), ["barehand_layer.dll"])
        self.assertEqual(self.listed_libraries("HKLM" + LAYERS_KEY_32), ["barehand_layer_32.dll"])
        self.assertGreater(self.start_game()(), 0.9)
        self.barehand("uninstall", "--system")
        for key in LAYERS_KEY, LAYERS_KEY_32:
            self.assertEqual(self.listed_layers("HKLM" + key), {})
        shutil.rmtree(Path(self.variables["WINEPREFIX"], "drive_c/ProgramData/barehand"))

    def test_a_layer_that_supplies_joints_is_listed_again_as_it_was(self) -> None:
        # Wine sorts a key's values by name, so it cannot show that this moves the layer down.
        drive = Path(self.variables["WINEPREFIX"], "drive_c")
        for name, value in ("a.json", "0"), ("b.json", "1"):
            (drive / name).write_text('{"api_layer": {"name": "XR_APILAYER_ULTRALEAP_hand_tracking"}}')
            self.wine("reg", "add", "HKLM" + LAYERS_KEY, "/v", "C:\\" + name, "/t", "REG_DWORD", "/d", value)
        self.addCleanup(self.wine, "reg", "delete", "HKLM" + LAYERS_KEY, "/f")
        self.barehand("install", "--system")
        self.barehand("uninstall", "--system")
        self.assertEqual(self.listed_layers("HKLM" + LAYERS_KEY), {r"C:\a.json": True, r"C:\b.json": False})

    def test_run_passes_arguments_and_the_exit_code_unchanged(self) -> None:
        self.assertIn("barehand install", self.barehand("run", "--", "game.exe", code=4))
        self.barehand("install")
        words = ["a b", "", 'say "手"', "C:\\a b\\", "/x", "%PATH%", "[a,b]"]
        self.assertIn("".join(f"<{word}>" for word in words),
                      self.barehand("run", "--", "game.exe", *words, code=42))
        self.assertIn('in "Spiel ä" (game.exe)', (self.home / "local/barehand/barehand.log").read_text())
        self.assertIn("cannot start", self.barehand("run", "--", "absent.exe", code=127))

    def test_an_enabled_game_is_watched_recorded_and_reconfigured_while_it_runs(self) -> None:
        self.assertEqual(self.start_game()(), 0)
        self.barehand("enable", "Spiel ä")
        squeeze = self.start_game()
        self.assertGreater(squeeze(), 0.9)

        def beside_the_game(*arguments: str) -> str:
            command = self.start(str(self.prefix / "bin/barehand.exe"), *arguments)
            self.wait_until(lambda: squeeze() > 0 and command.poll() is not None)
            return command.communicate()[0]

        self.assertEqual(json.loads(beside_the_game("watch", "--once", "--json"))["right"]["pressed"],
                         ["squeeze"])
        self.assertIn("Recorded", beside_the_game("record", "кулак.jsonl", "--seconds", "0.5"))
        self.assertIn("right squeeze/value", self.barehand("replay", "кулак.jsonl"))
        (self.home / "roaming/barehand/config.json").write_text('{"bindings": {"squeeze": null}}')
        self.wait_until(lambda: squeeze() == 0)

    def test_two_games_are_told_apart_and_one_that_is_killed_is_no_longer_running(self) -> None:
        self.barehand("enable", "Spiel ä")
        killed = self.start("game.exe")
        assert killed.stdout
        print(file=killed.stdin, flush=True)
        for _ in range(2):
            killed.stdout.readline()
        squeeze = self.start_game()
        squeeze()
        listed = self.barehand("watch", "--once", code=2)
        first, second = re.findall(r'([0-9a-f]{6}) is "Spiel ä"', listed)
        watch = self.start(str(self.prefix / "bin/barehand.exe"), "watch", "--once", "--app", second)
        self.wait_until(lambda: squeeze() > 0 and watch.poll() is not None)
        self.assertIn("pressed squeeze", watch.communicate()[0])
        killed.kill()
        self.wait_until(lambda: f"running with id {first}" not in self.barehand("doctor"))
        self.assertIn(f"running with id {second}", self.barehand("doctor"))

    def test_the_display_is_read_back_from_each_graphics_api_and_goes_with_a_lost_device(self) -> None:
        self.barehand("install")
        for api in "d3d11", "d3d12", "opengl":
            with self.subTest(api):
                said = self.barehand("run", "--", "drawing_game.exe", api)
                self.assertIn("read back", said)
                self.assertEqual("outlived its device" in said, api != "opengl")

    def test_each_layer_exports_one_plain_name_and_needs_only_windows(self) -> None:
        for name, kind in ("barehand_layer.dll", "pei-x86-64"), ("barehand_layer_32.dll", "pei-i386"):
            layer = self.prefix / "lib/barehand" / name
            tables = subprocess.check_output(["x86_64-w64-mingw32-objdump", "-p", layer], text=True)
            self.assertIn("file format " + kind, tables)
            self.assertEqual(set(re.findall(r"DLL Name: (\S+)", tables)), {"KERNEL32.dll", "msvcrt.dll"})
            # With stdcall's "@12" the loader would not find it.
            names = tables.split("[Ordinal/Name Pointer] Table")[1].split("\n\n")[0]
            self.assertEqual(re.findall(r"(\S{8,})$", names, re.M), ["xrNegotiateLoaderApiLayerInterface"])


if __name__ == "__main__":
    unittest.main(argv=sys.argv[:1] + sys.argv[3:])
