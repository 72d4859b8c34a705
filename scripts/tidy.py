"""Runs clang-tidy on a unity build's translation units, and fails if that would leave out one of the files.

Checking whole units parses Eigen and GoogleTest once a target instead of once a file.
"""

import argparse
import json
import os
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

CONFIG = Path(__file__).resolve().parent.parent / ".clang-tidy"


def sources_of(unit: Path) -> set[Path]:
    included = re.findall(r'^#include "(.+\.cpp)"', unit.read_text(), re.MULTILINE)
    return {unit.resolve(), *((unit.parent / name).resolve() for name in included)}


def omissions(files: list[Path], units: list[Path]) -> list[str]:
    compiled = {source for unit in units for source in sources_of(unit)}
    (reported,) = re.findall(r"^HeaderFilterRegex: '(.+)'$", CONFIG.read_text(), re.MULTILINE)
    found = []
    for file in files:
        if file.suffix == ".cpp" and file.resolve() not in compiled:
            found.append(f"{file}: no target compiles it, so clang-tidy cannot check it")
        elif not re.search(reported, f"/{file}"):
            found.append(f"{file}: HeaderFilterRegex in .clang-tidy hides its findings")
    return found


def is_clean(build: Path, unit: Path) -> bool:
    command = ["clang-tidy-22", "--quiet", f"-p={build}", f"--config-file={CONFIG}", str(unit)]
    result = subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
    print(result.stdout if result.returncode else f"clean: {os.path.relpath(unit)}", flush=True)
    return result.returncode == 0


def units_of(build: Path) -> list[Path]:
    commands = json.loads((build / "compile_commands.json").read_text())
    return [unit for unit in {Path(entry["file"]) for entry in commands} if unit.suffix != ".rc"]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--build", type=Path, action="append", required=True,
                        help="may be repeated; a later one serves for the files that earlier ones lack")
    parser.add_argument("files", type=Path, nargs="+", help="relative to the source root")
    args = parser.parse_args()

    wanted = {file.resolve() for file in args.files}
    builds: dict[Path, Path] = {}
    for build in args.build:
        lacking = wanted - {source for unit in builds for source in sources_of(unit)}
        builds |= {unit: build for unit in units_of(build) if sources_of(unit) & lacking}
    # Largest first, so that no core idles while the last unit finishes.
    units = sorted(builds, key=lambda unit: -len(sources_of(unit)))
    left_out = omissions(args.files, units)
    for omission in left_out:
        print(omission, flush=True)
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        clean = list(pool.map(lambda unit: is_clean(builds[unit], unit), units))
    return 0 if all(clean) and not left_out else 1


if __name__ == "__main__":
    sys.exit(main())
