"""Holds the source tree to the layout that docs/design/architecture.md describes."""

import re
import unittest
from collections import Counter
from pathlib import Path

ROOT = Path(__file__).resolve().parents[3]

# What each folder builds on. It may include those folders, whatever they build on, and nothing else. A folder
# can only name those above it, so no cycle can be written here.
BUILDS_ON: dict[str, list[str]] = {
    "src/platform": [],
    "src/core/hand": [],
    "src/core/filter": ["src/core/hand"],
    "src/core/source": ["src/core/hand"],
    "src/core/intent": ["src/core/hand"],
    "src/core/gesture": ["src/core/intent"],
    "src/core/controller": ["src/core/gesture"],
    "src/core/pipeline": ["src/core/filter", "src/core/source", "src/core/controller"],
    "src/action": ["src/core/source", "src/core/controller"],
    "src/settings": ["src/action", "src/core/pipeline", "src/platform"],
    "src/trace": ["src/core/hand", "src/platform"],
    "src/trace/recording": ["src/trace", "src/action", "src/core/pipeline"],
    "src/link": ["src/trace/recording"],
    "src/score": ["src/trace/recording"],
    "src/calibration": ["src/score", "src/settings"],
    "src/ui": ["src/calibration"],
    "layer/runtime": ["src/core/hand", "src/platform"],
    "layer/spaces": ["layer/runtime", "src/action", "src/core/pipeline"],
    "layer/actions": ["layer/spaces", "src/settings", "src/trace/recording"],
    "layer/hands": ["layer/actions"],
    "layer/display": ["layer/spaces", "src/ui"],
    "layer/session": ["layer/hands", "layer/display", "src/link"],
    "layer/calls": ["layer/session"],
    "layer/loader": ["layer/calls"],
    "layer/shim": ["layer/loader"],
    "src/tools/simulator": ["src/trace"],
    # It tests the layer, so it shares none of the layer's action code.
    "src/tools/replay_runtime": ["src/tools/simulator"],
    "src/tools/cli/app": ["src/tools/replay_runtime"],
    "src/tools/cli/common": ["src/tools/cli/app", "src/score", "src/settings", "src/link"],
    "src/tools/cli/help": ["src/tools/cli/common"],
    "src/tools/cli/setup": ["src/tools/cli/common"],
    "src/tools/cli/teach": ["src/tools/cli/setup", "src/calibration"],
    "src/tools/cli/live": ["src/tools/cli/setup"],
    "src/tools/cli/replay": ["src/tools/cli/common"],
    "src/tools/cli/view": ["src/tools/cli/replay"],
    "src/tools/cli": ["src/tools/cli/help"],
}
# One system's folder is a part of the folder above it.
PLATFORM_PARTS = re.compile(r"/(posix|windows)$")
NOT_IN_THE_CORE = re.compile(
    r"openxr/|nlohmann/|(thread|mutex|atomic|filesystem|fstream|iostream|cstdio|ctime)$")


def folder_of(path: str) -> str:
    return PLATFORM_PARTS.sub("", path.rpartition("/")[0])


def allowed_folders() -> dict[str, set[str]]:
    allowed: dict[str, set[str]] = {}
    for folder, bases in BUILDS_ON.items():
        allowed[folder] = {folder}.union(*(allowed[base] for base in bases))
    return allowed


def bad_includes(sources: dict[str, str]) -> list[str]:
    allowed = allowed_folders()
    found = []
    for path, text in sources.items():
        if folder_of(path) not in allowed:
            found.append(f"{path} is in a folder that BUILDS_ON does not list")
            continue
        for name in re.findall(r'^#include "(.+)(?<!\.inc)"', text, re.MULTILINE):
            included = name if name.startswith("layer/") else f"src/{name}"
            if folder_of(included) not in allowed[folder_of(path)]:
                found.append(f"{path} may not include {name}")
        for name in re.findall(r"^#include <(.+)>", text, re.MULTILINE):
            if path.startswith("src/core/") and NOT_IN_THE_CORE.match(name):
                found.append(f"{path} may not include {name}")
    return found


def files_in(*folders: str) -> list[Path]:
    paths = [path for folder in folders for path in (ROOT / folder).rglob("*")]
    return [path for path in paths if path.suffix in (".h", ".cpp")]


class Layout(unittest.TestCase):
    maxDiff = None

    def test_includes_point_one_way(self) -> None:
        sources = {path.relative_to(ROOT).as_posix(): path.read_text("utf-8")
                   for path in files_in("layer", "src")}
        self.assertEqual(bad_includes(sources), [])
        self.assertEqual({folder_of(path) for path in sources}, set(BUILDS_ON))

    def test_each_kind_of_bad_include_is_found(self) -> None:
        for path, name in [("src/core/filter/a.cpp", '"core/gesture/b.h"'), ("src/core/hand/a.h", "<mutex>"),
                           ("src/link/a.h", '"layer/runtime/b.h"'), ("src/core/hand/a.h", '"../filter/b.h"'),
                           ("src/tools/replay_runtime/a.cpp", '"action/b.h"'), ("src/new/a.h", "<array>")]:
            with self.subTest(path=path, name=name):
                self.assertEqual(len(bad_includes({path: f"#include {name}\n"})), 1)

    def test_no_two_headers_share_a_name(self) -> None:
        names = Counter(path.name for path in files_in("layer", "src", "tests") if path.suffix == ".h")
        self.assertEqual([name for name, count in names.items() if count > 1], [])


if __name__ == "__main__":
    unittest.main()
