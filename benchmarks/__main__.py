"""Run every benchmark, or those named, and print their tables in Markdown."""

import argparse
import os
import platform
from importlib import import_module
from importlib.metadata import distributions, version

NAMES = (
    "growth",
    "optimal",
    "memory",
    "pruning",
    "small_trees",
    "reading",
    "commands",
    "slider",
    "browser",
    "classroom",
    "soak",
)
PACKAGES = ("numba", "numpy", "pandas", "streamlit", "scikit-learn", "ydf", "pystreed")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"Any of {', '.join(NAMES)}.")
    names = parser.parse_args().names or NAMES
    if unknown := set(names) - set(NAMES):
        parser.error(f"there is no benchmark called {unknown.pop()}")
    installed = {each.name for each in distributions()}  # only some benchmarks need the peers
    packages = ", ".join(f"{name} {version(name)}" for name in PACKAGES if name in installed)
    print(f"{os.cpu_count()} cores, {platform.machine()}, Python {platform.python_version()}, {packages}")
    for name in names:
        print(f"\n## {name}")
        import_module(f"benchmarks.{name}").run()


if __name__ == "__main__":
    main()
