"""Apps that cannot load the layer start as if Barehand were absent: a 32-bit one, and one with an old glibc.

Each is Khronos's openxr_runtime_list, with the loader and C library of its own system; see other-systems.
Usage: other_apps_test.py BUILD_DIR [UNITTEST_OPTION...]
"""

import json
import os
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

BUILD = Path(sys.argv[1]).resolve()
SYSTEMS = BUILD / "tests/system/install/systems"
LIBRARY_FOLDERS = {"32-bit": "usr/lib/i386-linux-gnu", "old-libc": "lib/x86_64-linux-gnu"}


def app_of(system: str) -> list[str]:
    root = SYSTEMS / system
    (linker,) = (root / LIBRARY_FOLDERS[system]).glob("ld-linux*")
    libraries = ":".join(map(str, root.glob("**/lib/*-linux-gnu")))
    return ["env", f"XR_RUNTIME_JSON={BUILD}/tests/system/install/{system}.json", str(linker),
            "--inhibit-cache", "--library-path", libraries, str(root / "usr/bin/openxr_runtime_list")]


def newest_package(pattern: str) -> str:
    return str(max((BUILD / "packages").glob(pattern), key=os.path.getmtime))


class OtherApps(unittest.TestCase):
    def setUp(self) -> None:
        self.home = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.variables = {"HOME": str(self.home), "PATH": "/usr/bin:/bin",
                          "XDG_CONFIG_DIRS": str(self.home / "etc"),
                          "XDG_DATA_DIRS": str(self.home / "usr/share")}

    def start(self, *command: str) -> "subprocess.CompletedProcess[str]":
        return subprocess.run(command, env=self.variables, cwd=self.home, capture_output=True, text=True)

    def run_ok(self, *command: str) -> str:
        ended = self.start(*command)
        self.assertEqual((ended.returncode, ended.stderr), (0, ""), ended.stdout)
        # What follows lists the layers.
        return ended.stdout.partition("List API layer")[0]

    def check_apps_start(self, prefix: Path) -> None:
        barehand = str(prefix / "bin/barehand")
        alone = {system: self.run_ok(*app_of(system)) for system in LIBRARY_FOLDERS}
        # The second lists the layer again.
        for scope in "--user", "--system":
            self.run_ok(barehand, "enable", "game", scope)
            for system, output in alone.items():
                with self.subTest(system=system, scope=scope):
                    self.assertIn("Bare headset", output)
                    self.assertEqual(self.run_ok(*app_of(system)), output)
        for system, reason in ("32-bit", "wrong ELF class"), ("old-libc", "version `GLIBC_"):
            with self.subTest(system=system, scope="run"):
                ended = self.start(barehand, "run", "--", *app_of(system))
                self.assertEqual(ended.returncode, 0, ended.stderr)
                self.assertIn("Bare headset", ended.stdout)
                self.assertRegex(ended.stderr, f"^barehand: warning: .*without Barehand.*{reason}.*\n$")

    def test_with_the_build_tree(self) -> None:
        self.check_apps_start(BUILD)

    def test_with_the_tarball(self) -> None:
        self.run_ok("tar", "--extract", "--file", newest_package("*.tar.gz"))
        (unpacked,) = self.home.iterdir()
        self.check_apps_start(unpacked.rename(self.home / "Spiele für 手"))

    def test_with_the_deb(self) -> None:
        self.run_ok("dpkg-deb", "--extract", newest_package("*.deb"), ".")
        self.check_apps_start(self.home / "usr")

    def test_install_renews_a_manifest_that_names_the_layer_itself(self) -> None:
        barehand = str(BUILD / "bin/barehand")
        self.run_ok(barehand, "enable", "game")
        (path,) = self.home.glob(".local/**/implicit.d/*.json")
        manifest = json.loads(path.read_text())
        manifest["api_layer"]["library_path"] = str(BUILD / "lib/barehand/libbarehand_layer.so")
        path.write_text(json.dumps(manifest))
        for system in LIBRARY_FOLDERS:
            self.assertIn("Failed to create XR instance", self.start(*app_of(system)).stderr)
        self.run_ok(barehand, "install")
        for system in LIBRARY_FOLDERS:
            self.assertIn("Bare headset", self.run_ok(*app_of(system)))

    def test_each_processors_shim_fits_it_and_asks_for_no_library(self) -> None:
        # The names that glibc has for $PLATFORM. This machine's processor shows only two of them at work.
        for kind, platforms in ("ELF64", "x86_64 haswell xeon_phi"), ("ELF32", "i386 i486 i586 i686"):
            for platform in platforms.split():
                shim = BUILD / "lib/barehand/shim" / platform / "libbarehand_shim.so"
                tables = self.run_ok("readelf", "--file-header", "--dynamic", str(shim))
                self.assertIn(kind, tables)
                self.assertNotRegex(tables, r"\((NEEDED|VERNEED|RELR|TEXTREL)\)")
                exported = self.run_ok("nm", "--dynamic", "--defined-only", "-j", str(shim))
                self.assertEqual(exported, "xrNegotiateLoaderApiLayerInterface\n")


if __name__ == "__main__":
    unittest.main(argv=sys.argv[:1] + sys.argv[2:])
