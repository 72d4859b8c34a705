#!/usr/bin/env python3
"""Writes config/schema.json, and the tables of docs/reference/configuration.md, from the declared settings.

Usage: scripts/write_reference.py [--check] [COMMAND]

COMMAND is the barehand to ask, by default build/bin/barehand. With --check nothing is written, and the exit
code is 1 if either file is out of date.

A table stands between `<!-- table: ... -->` and `<!-- end -->`. The first comment lists what goes in it: keys
at the top of a file, or `#name` for one of the schema's definitions. `*` is every top key that no other table
names, so a new setting cannot be left out. `-key` leaves a key to another table or to the text.
"""

import json
import re
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

Rule = dict[str, Any]

ROOT = Path(__file__).resolve().parents[1]
TABLE = re.compile(r"(<!-- table: (.*?) -->\n).*?(<!-- end -->)", re.S)


def code(value: object) -> str:
    return f"`{value if isinstance(value, str) else json.dumps(value)}`"


def lines_of(heads: list[str], rows: list[list[str]]) -> str:
    cells = [heads, *rows]
    lines = ["| " + " | ".join(row) + " |\n" for row in cells]
    return lines[0] + "|---" * len(heads) + "|\n" + "".join(lines[1:])


class Reference:
    def __init__(self, schema: Rule, named: set[str]) -> None:
        self.schema = schema
        self.named = named

    def followed(self, rule: Rule) -> Rule:
        while "$ref" in rule:
            rule = self.schema["definitions"][rule["$ref"].removeprefix("#/definitions/")]
        return rule

    def keys_of(self, rule: Rule) -> dict[str, Rule]:
        """The keys of an object, of the object among alternatives, or of a table's entries."""
        rule = self.followed(rule)
        if "properties" in rule:
            return dict(rule["properties"])
        inner = [*rule.get("anyOf", []), rule.get("additionalProperties")]
        return next((keys for part in inner if part and (keys := self.keys_of(part))), {})

    def values_of(self, rule: Rule) -> str:
        rule = self.followed(rule)
        if "title" in rule:
            items = rule.get("items", {})
            return str(rule["title"]) + (f", {self.values_of(items)}" if "minimum" in items else "")
        if "enum" in rule:
            return ", ".join(code(choice) for choice in rule["enum"] if choice is not None)
        return f"{rule['minimum']} to {rule['maximum']}" if "minimum" in rule else "boolean"

    def rows_for(self, key: str, rule: Rule) -> Iterator[list[str]]:
        if "properties" in rule:
            for name, member in rule["properties"].items():
                yield from self.rows_for(f"{key}.{name}", member)
            return
        default = rule.get("default", rule.get("defaultInWords", "none"))
        default = code(default) if isinstance(rule.get("default"), (str, bool)) else str(default)
        meanings = rule.get("enumDescriptions", [])
        yield [code(key), "one of these:" if meanings else self.values_of(rule), default, rule["description"]]
        for choice, meaning in zip(rule.get("enum", []), meanings):
            yield ["", code(choice), "", meaning]

    def measures(self) -> dict[str, Rule]:
        keys = self.keys_of({"$ref": "condition"})
        return {key: rule for key, rule in keys.items() if self.followed(rule).get("title") == "a measure"}

    def measures_table(self) -> str:
        rows = []
        for key, rule in self.measures().items():
            rows.append([f"**{code(key)}**", "", "", rule["description"]])
            for name, member in self.keys_of(rule).items():
                # The text explains the three that go with an on threshold.
                if not (re.match("(off|rest|full)_", name) and "within_deg" not in self.keys_of(rule)):
                    rows.extend(self.rows_for(f"{key}.{name}", member))
        return lines_of(["Key", "Values", "Default", "Meaning"], rows)

    def profiles_table(self) -> str:
        rule = self.followed({"$ref": "profile"})
        rows = [[code(name), title] for name, title in zip(rule["enum"], rule["enumDescriptions"])]
        return lines_of(["Profile", "Controller"], rows)

    def table(self, words: list[str]) -> str:
        if words == ["measures"]:
            return self.measures_table()
        if words == ["profile_names"]:
            return self.profiles_table()
        top = self.schema["properties"]
        keys: dict[str, Rule] = {}
        for word in words:
            if word == "*":
                keys |= {key: rule for key, rule in top.items() if key not in self.named}
            elif word.startswith("#"):
                keys |= self.keys_of({"$ref": word[1:]})
            elif word.startswith("-#"):
                keys = {key: keys[key] for key in keys if key not in self.keys_of({"$ref": word[2:]})}
            elif not word.startswith("-"):
                keys[word] = top[word]
        rows = [row for key, rule in keys.items() if key not in self.measures()
                for row in self.rows_for(key, rule)]
        return lines_of(["Key", "Values", "Default", "Meaning"], rows)


def with_tables(page: str, schema: Rule) -> str:
    named = {word.lstrip("-#") for match in TABLE.finditer(page) for word in match[2].split()}
    reference = Reference(schema, named)
    return TABLE.sub(lambda match: f"{match[1]}\n{reference.table(match[2].split())}\n{match[3]}", page)


def main(arguments: list[str]) -> int:
    if {"-h", "--help"} & set(arguments):
        print(__doc__)
        return 0
    command = next((word for word in arguments if word != "--check"), str(ROOT / "build/bin/barehand"))
    schema = subprocess.run([command, "config", "schema"], check=True, capture_output=True).stdout.decode()
    page = ROOT / "docs/reference/configuration.md"
    texts = {ROOT / "config/schema.json": schema,
             page: with_tables(page.read_text(encoding="utf-8"), json.loads(schema))}
    stale = [path for path, text in texts.items() if path.read_text(encoding="utf-8") != text]
    for path in stale:
        if "--check" in arguments:
            print(f"{path.relative_to(ROOT)} is out of date; run scripts/write_reference.py")
        else:
            path.write_text(texts[path], encoding="utf-8")
    return 1 if stale and "--check" in arguments else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
