"""Runs every sibling module that has a `run()`, or those named.

A module with `ONLY_WHEN_NAMED = True` is left out of the full run. `run()` returns False if a goal was missed.
"""

import os
import pkgutil
import platform
import sys
from importlib import import_module
from pathlib import Path


def main(names: list[str]) -> int:
    # The goals are for one core, and NumPy reads this as it loads.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    found = [
        info.name for info in pkgutil.iter_modules([str(Path(__file__).parent)]) if info.name != "__main__"
    ]
    wanted = [name.replace("-", "_") for name in names]
    loading = wanted if wanted and set(wanted) <= set(found) else found
    modules = {
        name: module for name in loading if hasattr(module := import_module(f"benchmarks.{name}"), "run")
    }
    if unknown := [name for name in wanted if name not in modules]:
        print(f"There is no benchmark {unknown[0]!r}. Choose from: {', '.join(modules)}.", file=sys.stderr)
        return 2
    print(
        f"Python {platform.python_version()} on {platform.system()} {platform.machine()}, {os.cpu_count()} cores"
    )
    missed = False
    for name, module in modules.items():
        if wanted or not getattr(module, "ONLY_WHEN_NAMED", False):
            print(f"\n{name}: {(module.__doc__ or '').partition(chr(10))[0]}", flush=True)
            missed |= module.run() is False
    return int(missed)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
