"""Checks that grader/ depends one way, and that only a language's folder knows the language.

Usage: layers.py [PROJECT]
"""

import json
import re
import sys
from collections.abc import Iterator
from pathlib import Path

# Each may include only those before it. `interfaces` is the part of languages/ that LOWER matches.
LAYERS = (
    "base result text yaml intake sandbox syntax interfaces program languages check kinds rubric "
    "store marking report gradebook authoring similarity web cli"
).split()
LOWER = re.compile(r"languages/(language\.|queries\.|common/|call/)")

TOKEN = re.compile(
    r"""(?P<comment>//[^\n]*|#include <\S+|/\*.*?\*/)"""
    r"""|(?P<text>R"(\w*)\(.*?\)\3"|"(?:\\.|[^"\\\n])*")"""
    r"|'(?:\\.|[^'\\\n])'|(?P<name>\w+)",
    re.S,
)
WORD = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])")
ASKS_FOR_A_NODE = re.compile(r'\.(is\(|(is|find|enclosing)\(\s*\{(\s*"\w+",)*)\s*$')


def layer_of(path: str) -> str:
    return "interfaces" if LOWER.match(path) else path.split("/")[0]


def layer_faults(path: str, code: str) -> Iterator[str]:
    layer = layer_of(path)
    if layer not in LAYERS:
        yield f"grader/{path}: add {layer} to LAYERS in tools/layers.py"
        return
    for used in re.findall(r'#include "grader/(\S+)"', code):
        if layer_of(used) not in LAYERS[: LAYERS.index(layer) + 1]:
            yield f"grader/{path}: {layer} must not depend on {used}"


def pattern_faults(path: str, code: str) -> Iterator[str]:
    """Debian 12 would compile what Debian 13 refuses."""
    if path != "base/pattern.hpp" and re.search(r"RE2::(Full|Partial)Match\(", code):
        yield f"grader/{path}: use full_match or partial_match, from base/pattern.hpp"


class Knowledge:
    """The names of the languages, from their folders, and of their grammars' nodes and fields."""

    def __init__(self, project: Path) -> None:
        self.folders: set[str] = set()
        self.languages: set[str] = set()
        self.nodes: set[str] = set()
        self.fields: set[str] = set()
        for path in project.glob("grader/languages/*/*.cpp"):
            code = path.read_text(encoding="utf-8")
            for name in re.findall(r'\b(?:name|title)\(\) const override \{ return "(.+)";', code):
                self.folders.add(f"languages/{path.parent.name}/")
                self.languages.add(name.lower())
            for grammar in re.findall(r"TSLanguage\* tree_sitter_(\w+)\(", code):
                package = project / "node_modules" / f"tree-sitter-{grammar.replace('_', '-')}"
                for node in json.loads((package / "src/node-types.json").read_bytes()):
                    self.nodes.update([node["type"]] if node["named"] else [])
                    self.fields.update(node.get("fields", {}))

    def language_in(self, token: str, before: str = "") -> str | None:
        """A name of one letter counts only as a whole string, on a line about a language."""
        token = re.sub(r'^"text/\w+', "", token)  # A media type, which is for the browser.
        words = {word.lower() for word in WORD.findall(token) if len(word) > 1}
        words.update(re.findall(r"[a-z][a-z+#]+", token.lower()))
        if re.search(r"language|name\(\)", before):
            words.update(re.findall(r'^"(\w)"$', token))
        return min(words & self.languages, default=None)

    def is_grammars(self, name: str, code: str, start: int) -> bool:
        """Many nodes and fields are named by plain words, which count only where one is sought."""
        before = code[max(start - 400, 0):start]
        if not re.search(r"\bNode\b|\bsyntax::|grader/syntax/", code):
            return bool(name in self.nodes and ASKS_FOR_A_NODE.search(before))
        if before.endswith(".field("):
            return name in self.fields
        return name in self.nodes and ("_" in name or bool(ASKS_FOR_A_NODE.search(before)))

    def faults(self, path: str, code: str) -> Iterator[str]:
        """Comments are passed over: they may give examples."""
        if path.startswith((*self.folders, "languages/registry.")):
            return
        if language := self.language_in(Path(path).with_suffix("").as_posix()):
            yield f"grader/{path}: is named after {language}; move it to that language's folder"
        for match in TOKEN.finditer(code):
            token, start = match[0], match.start()
            before = code[code.rfind("\n", 0, start) + 1:start]
            if match["comment"]:
                continue
            fault = None
            if language := self.language_in(token, before):
                fault = f"names the language {language}; ask the Language instead"
            elif match["text"] and self.is_grammars(token[1:-1], code, start):
                fault = f"{token} is a grammar's own name; use a Role or a Part"
            if fault:
                line = code.count("\n", 0, start) + 1
                yield f"grader/{path}:{line}: {fault}"


def main(arguments: list[str]) -> int:
    project = Path(arguments[0]) if arguments else Path(__file__).resolve().parent.parent
    knowledge = Knowledge(project)
    faults: list[str] = []
    for file in sorted(project.glob("grader/*/**/*.[ch]pp")):
        path = file.relative_to(project / "grader").as_posix()
        code = file.read_text(encoding="utf-8")
        if "/assets/" not in path:
            faults += layer_faults(path, code)
            faults += pattern_faults(path, code)
            faults += knowledge.faults(path, code)
    for fault in faults:
        print(fault, file=sys.stderr)
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
