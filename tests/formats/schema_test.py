"""Keeps config/schema.json, the parser, the sample and the reference page in step.

The parser states its own rules when it complains: a wrong value draws the range or the choices, and a far-off
key draws the known ones. So each place in the sample is spoilt in turn, and the complaint is compared with
the schema. A new key therefore needs a line in the schema, in config-1.json and in docs/configuration.md.
"""

import copy
import json
import re
import unittest
from collections.abc import Iterator
from typing import Any

import jsonschema

from config_files import ROOT, SAMPLE_PATH, SCHEMA, layer_complaints, parse, schema_complaints

Rule = dict[str, Any]
Place = tuple[str | int, ...]

SAMPLE = parse(SAMPLE_PATH.read_text(encoding="utf-8"))
BINDINGS = SCHEMA["properties"]["bindings"]
FAR_OFF = "qqqqqqqq"


def forms_of(rule: Rule) -> list[Rule]:
    """Follows references, and lists the alternatives."""
    if "$ref" in rule:
        name = rule["$ref"].removeprefix("#/definitions/")
        return forms_of(SCHEMA if name == "#" else SCHEMA["definitions"][name])
    parts = rule.get("anyOf", rule.get("allOf"))
    return [form for part in parts for form in forms_of(part)] if parts else [rule]


def form_for(rule: Rule, value: Any) -> Rule:
    """The alternative that a value takes, or nothing if the schema has none."""
    for form in forms_of(rule):
        outline = {key: form[key] for key in ("type", "enum") if key in form}
        if jsonschema.Draft7Validator(outline).is_valid(value):
            return form
    return {}


def walk(value: Any, rule: Rule, place: Place = ()) -> Iterator[tuple[Place, Rule, Any]]:
    """Every value, with the rule that governs it."""
    form = form_for(rule, value)
    yield place, form, value
    if isinstance(value, dict):
        for key, member in value.items():
            inner = form.get("properties", {}).get(key) or form.get("additionalProperties") or {}
            yield from walk(member, inner, (*place, key))
    elif isinstance(value, list):
        for index, item in enumerate(value):
            yield from walk(item, form.get("items", {}), (*place, index))


def rules_in(node: Any) -> Iterator[Rule]:
    if isinstance(node, dict):
        yield node
    for child in node.values() if isinstance(node, dict) else node if isinstance(node, list) else []:
        yield from rules_in(child)


def places_with(keyword: str) -> list[tuple[Place, Rule]]:
    """A place for each key whose rule has the keyword. `left` and `right` only repeat the others."""
    found: dict[tuple[Any, int], tuple[Place, Rule]] = {}
    for place, form, value in walk(SAMPLE, SCHEMA):
        names = [part for part in place if isinstance(part, str)]
        if keyword in form and value is not None and place[:1] not in [("left",), ("right",)]:
            found.setdefault((tuple(names[-2:]), id(form)), (place, form))
    assert found, keyword
    return list(found.values())


def sample_with(place: Place, value: Any) -> str:
    config = copy.deepcopy(SAMPLE)
    parent = config
    for part in place[:-1]:
        parent = parent[part]
    parent[place[-1]] = value
    return json.dumps(config)


def quoted_after(lead: str, complaint: str) -> set[str]:
    match = re.search(lead + r' ((?:"[^"]*"(?:, )?)+)', complaint)
    return set(re.findall(r'"([^"]*)"', match[1])) if match else {complaint}


class Schema(unittest.TestCase):
    def test_is_a_sound_schema_with_a_description_for_every_key(self) -> None:
        jsonschema.Draft7Validator.check_schema(SCHEMA)
        for rule in rules_in(SCHEMA):
            for key, member in rule.get("properties", {}).items():
                described = any("description" in form for form in [member, *forms_of(member)])
                self.assertTrue(described or key.startswith("/input/"), key)

    def test_the_sample_uses_every_key(self) -> None:
        used = {(id(form), key) for _, form, value in walk(SAMPLE, SCHEMA) if isinstance(value, dict)
                for key in value}
        unused = [key for rule in rules_in(SCHEMA) if rule is not BINDINGS
                  for key in rule.get("properties", {}) if (id(rule), key) not in used]
        self.assertEqual(unused, [], f"add these to {SAMPLE_PATH.name}")

    def test_the_reference_page_names_every_key_and_choice(self) -> None:
        page = (ROOT / "docs/configuration.md").read_text(encoding="utf-8")
        words = {word for code in re.findall(r"`([^`\n]+)`", page) for word in code.split(".")}
        # The page gives the pattern of these, or points to where they are listed.
        lists = [SCHEMA["definitions"][name] for name in ("joint", "profile", "preset")]
        names = {name for rule in rules_in(SCHEMA) if rule not in lists
                 for name in [*rule.get("properties", []), *rule.get("enum", [])] if isinstance(name, str)}
        self.assertEqual({name for name in names - words if not name.startswith("/input/")}, set())

    def test_keys_are_the_parsers(self) -> None:
        for place, rule in places_with("properties"):
            with self.subTest(place=place):
                complaint = layer_complaints(sample_with((*place, FAR_OFF), 1))
                known = quoted_after('nearest known one is "[^"]*", of', complaint)
                # The parser asks for a condition's `hand` only beside `gesture` or `signal`.
                beside_gesture = {"hand"} if "all" in known else set()
                self.assertEqual(known | beside_gesture, set(rule["properties"]))
                self.assertIs(rule["additionalProperties"], False)

    def test_required_keys_are_the_parsers(self) -> None:
        # Elsewhere an earlier file may supply the key.
        for place, rule in places_with("required"):
            for key in rule["properties"]:
                with self.subTest(place=place, key=key):
                    complaint = layer_complaints(sample_with((*place, key), None))
                    self.assertEqual(f'expected the key "{key}"' in complaint, key in rule["required"])

    def test_ranges_are_the_parsers(self) -> None:
        for place, rule in places_with("minimum"):
            with self.subTest(place=place):
                self.assertIn(f"expected a number from {rule['minimum']} to {rule['maximum']},",
                              layer_complaints(sample_with(place, FAR_OFF)))

    def test_choices_are_the_parsers(self) -> None:
        for place, rule in places_with("enum"):
            if place not in [("version",), ("extends",)]:
                with self.subTest(place=place):
                    choices = quoted_after("expected one of", layer_complaints(sample_with(place, FAR_OFF)))
                    self.assertEqual(choices, set(rule["enum"]) - {None})

    def test_no_number_or_choice_is_left_unbounded(self) -> None:
        for place, form, value in walk(SAMPLE, SCHEMA):
            with self.subTest(place=place):
                if type(value) in (int, float):
                    self.assertTrue("enum" in form or {"minimum", "maximum"} <= form.keys())
                elif isinstance(value, str) and "enum" not in form:
                    self.assertNotIn("expected one of", layer_complaints(sample_with(place, FAR_OFF)))

    def test_each_target_takes_the_same_kind_of_binding_in_both(self) -> None:
        only_for: dict[str, dict[str, Any]] = {
            "button": {"value": 1}, "axis": {"value": -1}, "stick": {"snap": True}, "nudge": {"push_mm": 1}}
        bindings = {}
        for target, rule in BINDINGS["properties"].items():
            kind = rule["$ref"].removeprefix("#/definitions/").removesuffix("_bindings")
            bindings[target] = [{"gesture": "fist", **only_for[kind]}]
            if kind == "button":
                negative = {"bindings": {target: {"gesture": "fist", "value": -1}}}
                self.assertIn("from 0 to 1", layer_complaints(json.dumps(negative)), target)
        self.assertEqual(layer_complaints(json.dumps({"bindings": bindings})), "")
        self.assertEqual(schema_complaints({"bindings": bindings}), [])


if __name__ == "__main__":
    unittest.main()
