"""Run the benchmarks that are named, or all of them, and print Markdown tables."""

import argparse
import os
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks import against_peers, real_course, scaling

# Each takes an empty directory, and yields the head of a table and then its rows.
SECTIONS = {
    "builds": against_peers.benchmark_builds,
    "serve": against_peers.benchmark_preview,
    "visit": against_peers.benchmark_first_visit,
    "commands": real_course.benchmark_commands,
    "code": real_course.benchmark_code_edits,
    "book": real_course.benchmark_book,
    "heaviest": real_course.benchmark_heaviest_page,
    "interaction": real_course.benchmark_interaction,
    "scaling": scaling.benchmark_scaling,
    "standalone": scaling.benchmark_standalone_commands,
}


def main():
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("sections", nargs="*", metavar="SECTION", help=", ".join(SECTIONS))
    names = dict.fromkeys(parser.parse_args().sections or SECTIONS)
    if unknown := names.keys() - SECTIONS.keys():
        parser.error(f"there is no section {min(unknown)}: choose from {', '.join(SECTIONS)}")
    start = time.perf_counter()
    print(f"{os.cpu_count()} cores, with a load of {os.getloadavg()[0]:.1f} at the start.")
    with TemporaryDirectory(prefix="fitline-bench-") as scratch:
        for name in names:
            print(f"\n## {name}\n\n{SECTIONS[name].__doc__}\n", flush=True)
            for number, row in enumerate(SECTIONS[name](Path(scratch, name))):
                print("|", " | ".join(map(str, row)), "|", flush=True)
                if number == 0:
                    print("|---" * len(row) + "|", flush=True)
    print(f"\nThat took {(time.perf_counter() - start) / 60:.1f} minutes.")


if __name__ == "__main__":
    main()
