"""Fails when a folder of grader/ includes one that stands after it in LAYERS."""

import re
import sys
from pathlib import Path

LAYERS = (
    "base result text yaml intake sandbox syntax languages program check kinds rubric store "
    "marking report gradebook authoring similarity web cli"
).split()


def main() -> int:
    root = Path(__file__).resolve().parent.parent / "grader"
    faults = []
    for path in sorted(root.glob("*/**/*.[ch]pp")):
        layer = path.relative_to(root).parts[0]
        if layer not in LAYERS:
            faults.append(f"{path}: add {layer} to LAYERS in tools/layers.py")
            continue
        for used in re.findall(r'#include "grader/(\w+)/', path.read_text(encoding="utf-8")):
            if used not in LAYERS[: LAYERS.index(layer) + 1]:
                faults.append(f"{path}: {layer} must not depend on {used}")
    for fault in faults:
        print(fault, file=sys.stderr)
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
