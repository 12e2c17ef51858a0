"""Print each level's rating cut-offs, as lines for a design file.

Usage: python -m balance.studies.tailoring DESIGN
"""

import argparse

import labgames
from balance.studies.tailoring.cut_offs import rating_cut_offs
from labgames.contract.errors import InputError


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description="Print each level's rating cut-offs.")
    parser.add_argument("design", help="a preset of the tailoring puzzle, or the path of a file")
    try:
        design = labgames.load("tailoring", parser.parse_args(arguments).design)
    except InputError as error:
        parser.error(str(error))
    for level in design["levels"]:
        found = rating_cut_offs(design, int(level))
        table = ", ".join(f"{rating} = {least}" for rating, least in found.items())
        print(f"[levels.{level}]\nratings = {{ {table} }}")


if __name__ == "__main__":
    main()
