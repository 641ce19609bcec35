"""The prefix filter with Python sets over NLM's tree file.

usage: filter_sets.py MTREES [HEADING...] < SETS
"""

import sys
from collections import defaultdict
from functools import cache


def main() -> None:
    places: dict[str, set[str]] = defaultdict(set)
    with open(sys.argv[1], encoding="utf-8") as lines:
        for line in lines:
            name, _, number = line.rstrip().rpartition(";")
            places[name].add(number)

    @cache
    def above(name: str) -> set[str]:
        return {t[:i] for t in places[name] for i, c in enumerate(t) if c == "."} - places[name]

    def keep(names: list[str]) -> list[str]:
        covered: set[str] = set().union(*map(above, names))
        return [name for name in names if covered.isdisjoint(places[name])]

    if len(sys.argv) > 2:
        print("\n".join(keep(sys.argv[2:])))
        return
    sys.stdout.writelines("; ".join(keep(line.rstrip("\n").split("; "))) + "\n" for line in sys.stdin)


if __name__ == "__main__":
    main()
