"""Holds the JSON Schema, and the rubrics in the docs, against the parser of $GRADER."""

import json
import os
import re
import shutil
import subprocess
import tempfile
import unittest
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import jsonschema
import yaml

ROOT = Path(__file__).resolve().parents[2]
SCHEMA = json.loads((ROOT / "rubrics/schema/rubric.schema.json").read_text(encoding="utf-8"))
VALIDATOR = jsonschema.Draft7Validator(SCHEMA)
RUBRICS = [*ROOT.glob("rubrics/*/rubric.yaml"), *ROOT.glob("rubrics/examples/*/rubric.yaml")]


def validate(rubric: Any) -> None:
    if error := jsonschema.exceptions.best_match(VALIDATOR.iter_errors(rubric)):
        raise AssertionError(f"refused at {list(error.absolute_path)}: {error.message:.300}")


def verify(rubric: dict[str, Any], beside: Path | None = None) -> subprocess.CompletedProcess[str]:
    with tempfile.TemporaryDirectory() as folder:
        if beside:
            shutil.copytree(beside, folder, dirs_exist_ok=True)
        Path(folder, "rubric.yaml").write_text(json.dumps(rubric), encoding="utf-8")
        command = [os.environ["GRADER"], "verify", folder]
        return subprocess.run(command, capture_output=True, text=True, check=False)


def closed_maps(value: Any, schema: Any) -> Iterator[tuple[dict[str, Any], dict[str, Any]]]:
    """Each map in the value whose keys the schema fixes, with that part of the schema."""
    if "$ref" in schema:
        target = SCHEMA
        for part in schema["$ref"].split("/")[1:]:
            target = target[part]
        yield from closed_maps(value, target)
    for choice in schema.get("anyOf", []) + schema.get("allOf", []):
        yield from closed_maps(value, choice)
    if isinstance(value, list) and "items" in schema:
        for item in value:
            yield from closed_maps(item, schema["items"])
    if isinstance(value, dict) and schema.get("type") == "object":
        others = schema.get("additionalProperties")
        if others is False:
            yield value, schema
        for key, inner in value.items():
            yield from closed_maps(inner, schema.get("properties", {}).get(key, others or {}))


def as_rubric(example: Any) -> dict[str, Any] | None:
    """The rubric that a YAML block of the docs is a part of; None if it is about something else."""
    if isinstance(example, dict) and "format" in example:
        return example
    rubric = {"format": 1, "id": "example"}
    criteria = example
    if isinstance(example, dict):
        if "on" in example or True in example or "script" in example:
            return None
        checks = SCHEMA["definitions"]["check"]["properties"]
        if "facts" in example or not set(example) <= set(checks):
            rubric |= example
            example = {"review": "Is it right?"}
        if "given" in example and ("unlike" in example or "ignores" in example):
            rubric["inputs"] = {name: {"usually": "a"} for name in example["given"]}
        criteria = [{"id": "one", "marks": 1, **example}]
    sections: Any = rubric.setdefault("sections", [{"id": "all", "criteria": criteria}])
    marks = [criterion["marks"] for section in sections for criterion in section["criteria"]]
    return {**rubric, "total": sum(marks)}


class SchemaTest(unittest.TestCase):
    def test_it_accepts_the_bundled_rubrics(self) -> None:
        jsonschema.Draft7Validator.check_schema(SCHEMA)
        self.assertGreater(len(RUBRICS), 3)
        for path in RUBRICS:
            with self.subTest(path.parent.name):
                validate(yaml.safe_load(path.read_bytes()))

    def test_it_has_the_keys_that_the_parser_has(self) -> None:
        """The parser answers an unknown key with all the keys that it knows in that place."""
        known: dict[int, set[str]] = {}
        offered: dict[int, set[str]] = {}
        for path in [*RUBRICS, Path(__file__).with_name("other_keys.yaml")]:
            # Through JSON, so that aliases become copies.
            rubric = json.loads(json.dumps(yaml.safe_load(path.read_bytes())))
            validate(rubric)
            places = list(closed_maps(rubric, SCHEMA))
            for number, (place, _) in enumerate(places):
                place[f"qqqq{number}qqqq"] = 0
            self.assertFalse(VALIDATOR.is_valid(rubric))
            faults = verify(rubric, path.parent).stderr
            for number, keys in re.findall(r"key `qqqq(\d+)qqqq`; use one of: (.*)", faults):
                schema = places[int(number)][1]
                # A criterion is a check with a few more keys.
                group = 0 if "otherwise" in schema["properties"] else id(schema)
                known.setdefault(group, set()).update(keys.split(", "))
                offered.setdefault(group, set()).update(schema["properties"])
        self.assertGreater(len(known), 20)
        for group, keys in known.items():
            with self.subTest(sorted(keys)):
                self.assertEqual(keys, offered[group])

    def test_both_accept_the_examples_in_the_docs(self) -> None:
        """A whole rubric must verify. A part may lack only what its page names elsewhere."""
        elsewhere = re.compile(
            "there is no file|model solution|needs a `game`|none is defined|unknown name"
            "|top-level `(inputs|values)`|unknown input or earlier value"
        )
        tried = 0
        for page in [*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md")]:
            for block in re.findall(r"```yaml\n(.*?)```", page.read_text(encoding="utf-8"), re.S):
                example = yaml.safe_load(block)
                if (rubric := as_rubric(example)) is None:
                    continue
                tried += 1
                with self.subTest(page=page.name, block=block):
                    validate(rubric)
                    faults = verify(rubric).stderr.splitlines()
                    if rubric is not example:
                        faults = [fault for fault in faults if not elsewhere.search(fault)]
                    self.assertEqual(faults, [])
        self.assertGreater(tried, 10)


if __name__ == "__main__":
    unittest.main()
