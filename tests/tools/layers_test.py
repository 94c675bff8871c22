"""tools/layers.py passes a sound project, and refuses each kind of fault."""

import json
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

TOOL = Path(__file__).resolve().parents[2] / "tools" / "layers.py"

SOUND = {
    "grader/languages/rust/rust.cpp": """
        #include "grader/program/variant.hpp"
        extern "C" const TSLanguage* tree_sitter_rust();
        std::string name() const override { return "rust"; }
        bool loops(const syntax::Node& node) { return node.is("loop_expression"); }""",
    "grader/languages/registry.cpp": "auto all = {&rust()};",
    "grader/web/page.cpp": 'send("text/rust", form.field("body"), "loop_expression");',
    "grader/kinds/sound.cpp": """
        #include "grader/languages/registry.hpp"
        // As in Rust, a trusted block is a "loop_expression".
        bool is_trusted(const syntax::Node& node) { return node.text() == "block"; }""",
    "node_modules/tree-sitter-rust/src/node-types.json": json.dumps([
        {"type": "loop_expression", "named": True, "fields": {"body": {}}},
        {"type": "block", "named": True},
    ]),
}


def check(files: dict[str, str]) -> subprocess.CompletedProcess[str]:
    with tempfile.TemporaryDirectory() as project:
        for name, text in (SOUND | files).items():
            path = Path(project, name)
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(text, encoding="utf-8")
        return subprocess.run([sys.executable, TOOL, project], capture_output=True, text=True)


class Layers(unittest.TestCase):
    def test_a_sound_project_passes(self) -> None:
        result = check({})
        self.assertEqual((result.returncode, result.stderr), (0, ""))

    def test_each_fault_is_refused(self) -> None:
        for path, code, words in [
            ("kinds/a.cpp", '\nif (language.name() == "rust") {}', "a.cpp:2: names the language"),
            ("kinds/a.cpp", "bool is_rust = true;", "names the language rust"),
            ("kinds/a.cpp", "class RustMutator {};", "names the language rust"),
            ("kinds/a.cpp", '#include "grader/languages/rust/rust.hpp"', "names the language"),
            ("languages/common/a.cpp", 'auto text = R"(in Rust)";', "names the language rust"),
            ("kinds/rust_names.cpp", "", "is named after rust"),
            ("kinds/a.cpp", 'syntax::Types all = {"loop_expression"};', "a grammar's own name"),
            ("syntax/a.cpp", 'node.is("block");', "a grammar's own name"),
            ("kinds/a.cpp", 'node.find({"other",\n"block"});', "a grammar's own name"),
            ("kinds/a.cpp", 'syntax::Node body = node.field("body");', "a grammar's own name"),
            ("syntax/a.cpp", '#include "grader/check/answer.hpp"', "must not depend on check"),
            ("program/a.cpp", '#include "grader/languages/registry.hpp"', "must not depend"),
            ("other/a.cpp", "", "add other to LAYERS"),
        ]:
            with self.subTest(path=path, code=code):
                result = check({f"grader/{path}": code})
                self.assertEqual(result.returncode, 1)
                self.assertIn(words, result.stderr)


if __name__ == "__main__":
    unittest.main()
