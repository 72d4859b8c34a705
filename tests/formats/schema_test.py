"""Holds the schema and the manual's tables to the declarations, and to what the layer really accepts."""

import copy
import json
import os
import re
import subprocess
import sys
import unittest
from collections.abc import Iterator
from typing import Any

import jsonschema

from config_files import ROOT, SAMPLE_PATH, SCHEMA, check, parse, schema_complaints

Place = tuple[str | int, ...]

SAMPLE = parse(SAMPLE_PATH.read_text(encoding="utf-8"))


def places_in(value: Any, place: Place = ()) -> Iterator[tuple[Place, Any]]:
    yield place, value
    if isinstance(value, list):
        value = dict(enumerate(value[:2]))
    for key, member in value.items() if isinstance(value, dict) else []:
        yield from places_in(member, (*place, key))


def sample_with(place: Place, value: Any) -> Any:
    config = copy.deepcopy(SAMPLE)
    parent = config
    for part in place[:-1]:
        parent = parent[part]
    parent[place[-1]] = value
    return config


def rules_in(node: Any) -> Iterator[dict[str, Any]]:
    if isinstance(node, dict):
        yield node
    for child in node.values() if isinstance(node, dict) else node if isinstance(node, list) else []:
        yield from rules_in(child)


class Schema(unittest.TestCase):
    def test_the_schema_and_the_tables_are_up_to_date(self) -> None:
        script = [sys.executable, str(ROOT / "scripts/write_reference.py"), "--check", os.environ["BAREHAND"]]
        result = subprocess.run(script, capture_output=True, encoding="utf-8", check=False)
        self.assertEqual((result.returncode, result.stdout + result.stderr), (0, ""))

    def test_is_a_sound_schema_with_one_sentence_for_every_key(self) -> None:
        jsonschema.Draft7Validator.check_schema(SCHEMA)
        for rule in rules_in(SCHEMA):
            for key, member in rule.get("properties", {}).items():
                self.assertRegex(member["description"], r"^(?:(?!\. ).)+\.$", key)

    def test_the_reference_page_names_every_key_and_choice(self) -> None:
        page = (ROOT / "docs/reference/configuration.md").read_text(encoding="utf-8")
        words = {word for code in re.findall(r"`([^`\n]+)`", page) for word in code.split(".")}
        # The page gives the pattern of these, or points to where they are listed.
        lists = [SCHEMA["definitions"][name] for name in ("joint", "preset")]
        names = {name for rule in rules_in(SCHEMA) if rule not in lists
                 for name in [*rule.get("properties", []), *rule.get("enum", [])] if isinstance(name, str)}
        self.assertEqual({name for name in names - words if not name.startswith("/input/")}, set())

    def test_both_refuse_a_number_out_of_range_anywhere(self) -> None:
        numbers = [place for place, value in places_in(SAMPLE) if type(value) in (int, float)]
        self.assertGreater(len(numbers), 100)
        for place in numbers:
            with self.subTest(place=place):
                config = sample_with(place, 1e6)
                self.assertRegex(str(check(config)["errors"]), "expected (a number from|the number)")
                self.assertNotEqual(schema_complaints(config), [])

    def test_both_notice_an_unknown_key_anywhere_even_if_it_is_null(self) -> None:
        tables = [("gestures",), ("handles",), ("held_poses",)]
        for place, value in places_in(SAMPLE):
            if isinstance(value, dict) and place not in tables:
                with self.subTest(place=place):
                    config = sample_with((*place, "qqqq"), None)
                    self.assertRegex(str(check(config)["warnings"]), "qqqq: unknown key")
                    self.assertNotEqual(schema_complaints(config), [])

    def test_the_defaults_are_in_the_files_units_and_load(self) -> None:
        def defaults(rule: dict[str, Any]) -> Any:
            members = rule.get("properties", {})
            return {key: member.get("default", defaults(member)) for key, member in members.items()
                    if "default" in member or defaults(member)}
        config = defaults(SCHEMA)
        self.assertEqual(config["filter"]["coasting"], {"enabled": True, "timeout_ms": 1500})
        self.assertEqual(config["aim"]["drag_deg"], 4)
        self.assertEqual(check(config)["errors"], [])

    def test_each_target_takes_the_same_kind_of_binding_in_both(self) -> None:
        only_for: dict[str, dict[str, Any]] = {
            "button": {"value": 1}, "axis": {"value": -1}, "stick": {"snap": True}, "pose": {"push_mm": 1}}
        bindings = {target: [{"gesture": "fist", **only_for[rule["$ref"].removeprefix("#/definitions/")]}]
                    for target, rule in SCHEMA["properties"]["bindings"]["properties"].items()}
        findings = check({"bindings": bindings})
        self.assertEqual((findings["errors"], findings["warnings"]), ([], []), json.dumps(findings))
        self.assertEqual(schema_complaints({"bindings": bindings}), [])


if __name__ == "__main__":
    unittest.main()
