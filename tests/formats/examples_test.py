"""Loads every JSON example in the manual, and every configuration that is shipped or kept as a sample."""

import json
import re
import unittest

from config_files import ROOT, SAMPLE_PATH, SHORT_TRACE, layer_complaints, parse, replay, schema_complaints

FENCED = re.compile(r"^```json\w*\n(.*?)^```", re.M | re.S)
INDENTED = re.compile(r"(?<=\n\n)(?: {4}//.*\n)* {4}\{.*\n(?:\n* {4}.*\n)*")
DIFFERS_FROM_EXPECTED = 1


def examples_in(page: str) -> list[str]:
    return FENCED.findall(page) + INDENTED.findall(FENCED.sub("", page))


class Examples(unittest.TestCase):
    def check_config(self, text: str) -> None:
        self.assertEqual(layer_complaints(text), "")
        self.assertEqual(schema_complaints(parse(text)), [])

    def check_trace(self, text: str) -> None:
        # The manual shows the first of a hand's 26 joints, and dots for the rest.
        whole = re.sub(r"(\[[^][]*\]), \.\.\.", lambda match: ",".join([match[1]] * 26), text)
        result = replay(whole)
        self.assertEqual((result.returncode, result.stderr), (0, ""))

    def check_expectations(self, text: str) -> None:
        result = replay(SHORT_TRACE, "--expect", text)
        self.assertIn(result.returncode, (0, DIFFERS_FROM_EXPECTED), result.stderr)

    def test_every_example_in_the_manual_loads_without_a_warning(self) -> None:
        kinds = set()
        for page in [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]:
            for text in examples_in(page.read_text(encoding="utf-8")):
                with self.subTest(page=page.name, example=text):
                    if '"hand-trace"' in text:
                        check = self.check_trace
                    elif {"presses", "poses"} & parse(text).keys():
                        check = self.check_expectations
                    else:
                        check = self.check_config
                    kinds.add(check.__name__)
                    check(text)
        self.assertEqual(len(kinds), 3)

    def test_every_recipe_has_an_example(self) -> None:
        recipes = (ROOT / "docs/guide/recipes.md").read_text(encoding="utf-8").split("\n### ")[1:]
        self.assertTrue(recipes)
        self.assertEqual([recipe.splitlines()[0] for recipe in recipes if not examples_in(recipe)], [])

    def test_the_tests_that_the_compatibility_page_cites_exist(self) -> None:
        cited = re.findall(r"`([A-Z]\w+)\.([A-Z]\w+)`", (ROOT / "docs/reference/compatibility.md").read_text("utf-8"))
        sources = "".join(path.read_text("utf-8") for path in ROOT.glob("tests/**/*_test.cpp"))
        self.assertTrue(cited)
        self.assertEqual([names for names in cited if not re.search(r"\(%s,\s+%s\)" % names, sources)], [])

    def test_shipped_files_and_samples_load_and_match_the_schema(self) -> None:
        for pattern in "config/default.json", "config/presets/*.json", "tests/formats/config-*.json":
            paths = sorted(ROOT.glob(pattern))
            self.assertTrue(paths, pattern)
            for path in paths:
                with self.subTest(path=path.name):
                    self.check_config(path.read_text(encoding="utf-8"))

    def test_the_built_in_settings_for_apps_load_and_match_the_schema(self) -> None:
        entries = parse((ROOT / "config/apps.json").read_text(encoding="utf-8"))
        self.assertTrue(entries)
        for name, entry in entries.items():
            with self.subTest(name=name):
                self.assertLessEqual(entry.keys(), {"engines", "app_prefixes", "settings"})
                self.check_config(json.dumps(entry["settings"]))

    def test_the_version_1_sample_still_means_what_it_did(self) -> None:
        trace = (ROOT / "tests/traces/pinch.jsonl").read_text(encoding="utf-8")
        report = replay(trace, "--config", SAMPLE_PATH.read_text(encoding="utf-8")).stdout
        self.assertEqual(re.findall(r"(\w+ \S+) from [\d.]+ s", report), ["right a/click"])

    def test_both_checks_notice_a_mistake(self) -> None:
        mistake: object
        for mistake in {"filtre": {}}, {"left": {"version": 1}}, {"right": {"aim": {"drag_deg": 91}}}:
            self.assertNotEqual(layer_complaints(json.dumps(mistake)), "")
            self.assertNotEqual(schema_complaints(mistake), [])


if __name__ == "__main__":
    unittest.main()
