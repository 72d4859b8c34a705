"""Reads configuration files, and gives them to the command that BAREHAND names."""

import json
import os
import re
import subprocess
import tempfile
from pathlib import Path
from typing import Any

import jsonschema

ROOT = Path(__file__).resolve().parents[2]
SCHEMA = json.loads((ROOT / "config/schema.json").read_text(encoding="utf-8"))
SAMPLE_PATH = ROOT / "tests/formats/config-1.json"
SHORT_TRACE = '{"format":"hand-trace","version":1}\n{"t":0}\n'


def without_comments(text: str) -> str:
    return re.sub(r'("(?:\\.|[^"\\])*")|//[^\n]*|/\*.*?\*/', lambda match: match[1] or "", text, flags=re.S)


def parse(text: str) -> Any:
    return json.loads(without_comments(text))


def schema_complaints(config: Any) -> list[str]:
    errors = jsonschema.Draft7Validator(SCHEMA).iter_errors(config)
    return [f"{list(error.absolute_path)}: {error.message}" for error in errors]


def replay(trace: str, option: str = "--config", text: str = "{}") -> subprocess.CompletedProcess[str]:
    """Replays the trace's text through the loader, with `text` in the file that the option names."""
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "trace.jsonl").write_text(trace, encoding="utf-8")
        Path(folder, "given.json").write_text(text, encoding="utf-8")
        command = [os.path.abspath(os.environ["BAREHAND"]), "replay", "trace.jsonl", option, "given.json"]
        return subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8", check=False)


def layer_complaints(text: str) -> str:
    """Every error and warning about a configuration."""
    result = replay(SHORT_TRACE, "--config", text)
    return result.stderr or (f"exit code {result.returncode}" if result.returncode else "")


def check(config: Any) -> Any:
    """What `barehand config check` finds in a configuration."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "given.json")
        path.write_text(json.dumps(config), encoding="utf-8")
        command = [os.environ["BAREHAND"], "config", "check", "--json", str(path)]
        alone = {**os.environ, "BAREHAND_CONFIG_ONLY": "1"}
        return json.loads(subprocess.run(command, env=alone, capture_output=True, check=False).stdout)
