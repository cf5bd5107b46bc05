"""Fails if service/ depends on api/ or db/, or if modules depend on each other in a circle.

A module is x.c with x.h. It depends on the modules whose headers it includes, and on those whose symbols it uses.
Usage: dependencies.py BUILD_FOLDER FILE...
"""

import re
import subprocess
import sys
from pathlib import Path

Graph = dict[str, set[str]]


def module_of(file: str | Path) -> str:
    return str(Path(file).with_suffix(""))


def symbols_of(object_file: Path, flag: str) -> list[str]:
    command = ["nm", "--extern-only", "--format=just-symbols", flag, str(object_file)]
    return subprocess.check_output(command, text=True).split()


def read_graph(build: Path, files: list[Path]) -> Graph:
    graph: Graph = {module_of(file): set() for file in files}
    objects = {module_of(file): build / file.with_suffix(".o") for file in files if file.suffix != ".h"}
    owners = {symbol: module for module, file in objects.items() for symbol in symbols_of(file, "--defined-only")}
    for file in files:
        graph[module_of(file)].update(map(module_of, re.findall(r'#include "(.+?)"', file.read_text())))
    for module, file in objects.items():
        graph[module].update(owners[symbol] for symbol in symbols_of(file, "--undefined-only") if symbol in owners)
    return {module: needed - {module} for module, needed in graph.items()}


def shortest_circle(graph: Graph, start: str) -> list[str]:
    """A breadth-first search from `start` back to itself. The list is empty if there is no circle."""
    paths, seen = [[start]], set()
    for path in paths:
        for module in sorted(graph.get(path[-1], set()) - seen):
            if module == start:
                return path + [start]
            seen.add(module)
            paths.append(path + [module])
    return []


def find_faults(graph: Graph) -> list[str]:
    engine = [module for module in sorted(graph) if module.startswith("service/")]
    faults = [f"{module} depends on {needed}, which is outside the engine"
              for module in engine for needed in sorted(graph[module]) if not needed.startswith("service/")]
    circles = (shortest_circle(graph, module) for module in sorted(graph))
    distinct = {frozenset(circle): circle for circle in circles if circle}
    return faults + ["a circle: " + " -> ".join(circle) for circle in distinct.values()]


if __name__ == "__main__":
    sys.exit("\n".join(find_faults(read_graph(Path(sys.argv[1]), [Path(name) for name in sys.argv[2:]]))) or 0)
