"""Installs the .deb in the Debian 13 root, and drives hello_xr with it as a player would."""

import json
import os
import subprocess
import unittest
from pathlib import Path

import hello_xr_test
from hello_xr_test import LEFT, RIGHT, fist, full, halved


def output_of(*command: str) -> str:
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


def doctor(variables: dict[str, str]) -> dict[str, dict[str, str]]:
    report = subprocess.run(["barehand", "doctor", "--json"], env=os.environ | variables,
                            stdout=subprocess.PIPE)
    return {finding["id"]: finding for finding in json.loads(report.stdout)["findings"]}


class Deb(hello_xr_test.HelloXr):
    def test_the_package_drives_hello_xr(self) -> None:
        # dpkg refuses a package whose dependencies this system does not meet.
        output_of("dpkg", "--install", str(max(Path("packages").glob("*.deb"), key=os.path.getmtime)))
        self.assertIn("Recommends: alsa-utils", output_of("dpkg", "--status", "barehand"))
        findings = doctor({})
        self.assertIn("runtime-not-running", findings)
        self.assertIn("/usr/share/openxr", findings["layer-found"]["text"])

        output_of("barehand", "enable", "hello_xr")
        self.start(with_layer=False)  # so with no launcher and no variable
        self.expect("open", full(LEFT), full(RIGHT))
        self.remote.send(LEFT, fist(RIGHT))
        self.expect("right-fist", full(LEFT), halved(RIGHT))
        loaded = Path(f"/proc/{self.app.pid}/maps").read_text()
        self.assertIn(" /usr/lib/barehand/libbarehand_layer.so", loaded)
        self.quit()

        self.assertEqual(output_of("env", *map("=".join, self.variables.items()), "sh", "-c",
                                   "barehand doctor 2>&1").splitlines()[0], "Runtime")
        findings = doctor(self.variables)
        print(*(finding["text"] for finding in findings.values()), sep="\n")
        self.assertEqual({finding["status"] for finding in findings.values()}, {"ok"}, findings)
        self.assertIn("Monado", findings["runtime-active"]["text"])
        self.assertIn("hands-tracked", findings)
        self.assertIn("HelloXR", findings["app-name"]["text"])
        self.assertIn("khr/simple_controller", findings["app-suggested"]["text"])
        self.assertIn("_controller", findings["app-profile"]["text"])

        output_of("barehand", "uninstall")
        output_of("dpkg", "--purge", "barehand")
        left = output_of("find", "/usr/bin", "/usr/lib", "/usr/share", "/root/.local/share",
                         "-iname", "*barehand*")
        self.assertEqual(left, "")


if __name__ == "__main__":
    unittest.main()
