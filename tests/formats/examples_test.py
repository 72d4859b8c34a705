"""Checks the manual's JSON examples and links, and every shipped or sample configuration."""

import json
import re
import unittest
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import unquote, urlsplit

from config_files import ROOT, SAMPLE_PATH, SHORT_TRACE, layer_complaints, parse, replay, schema_complaints

FENCED = re.compile(r"^```json\w*\n(.*?)^```", re.M | re.S)
INDENTED = re.compile(r"(?<=\n\n)(?: {4}//.*\n)* {4}\{.*\n(?:\n* {4}.*\n)*")
DIFFERS_FROM_EXPECTED = 1
MANUAL = [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]


def examples_in(page: str) -> list[str]:
    return FENCED.findall(page) + INDENTED.findall(FENCED.sub("", page))


def text_outside_fences(page: Path) -> str:
    return re.sub(r"^ *```.*?^ *```", "", page.read_text(encoding="utf-8"), flags=re.M | re.S)


def anchors_in(page: Path) -> set[str]:
    """The anchors that GitHub gives the page's headings. It numbers those that repeat."""
    headings = re.findall(r"^#+ +(.*?) *$", text_outside_fences(page), re.M)
    slugs = Counter(re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings)
    return {f"{slug}-{index}" if index else slug for slug, count in slugs.items() for index in range(count)}


def links_in(page: Path) -> list[str]:
    return re.findall(r"\]\(([^)\s]+)", re.sub(r"`[^`\n]*`", "", text_outside_fences(page)))


def broken_links_in(page: Path) -> list[str]:
    def resolves(link: str) -> bool:
        url = urlsplit(link)
        if url.scheme:
            return True
        target = page.parent / unquote(url.path) if url.path else page
        return target.is_file() and url.fragment in anchors_in(target) if url.fragment else target.exists()

    return [link for link in links_in(page) if not resolves(link)]


class Links(unittest.TestCase):
    def test_every_relative_link_and_anchor_resolves(self) -> None:
        for page in [*MANUAL, ROOT / "CHANGELOG.md"]:
            with self.subTest(page=page.name):
                self.assertEqual(broken_links_in(page), [])

    def test_the_readme_lists_every_page(self) -> None:
        readme, *pages = MANUAL
        self.assertEqual(set(pages) - {ROOT / link for link in links_in(readme)}, set())

    def test_the_check_notices_a_missing_file_or_heading(self) -> None:
        good = ["page.md", "#the-apps-menu", "page.md#the-apps-menu-1", "https://example.org/#top"]
        bad = ["gone.md", "gone.md#the-apps-menu", "#gone", "page.md#the-apps-menu-2"]
        with TemporaryDirectory() as folder:
            page = Path(folder, "page.md")
            page.write_text("# The app's `menu`\n" * 2 + " ".join(f"[text]({link})" for link in good + bad))
            self.assertEqual(broken_links_in(page), bad)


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
        for page in MANUAL:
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
        page = (ROOT / "docs/reference/compatibility.md").read_text("utf-8")
        cited = re.findall(r"`([A-Z]\w+)\.([A-Z]\w+)`", page)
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
