import argparse
from pathlib import Path

from boxgames_core.games.solitaire import tables
from boxgames_core.games.solitaire.rebuild.files import rebuild

parser = argparse.ArgumentParser(description="Rebuild peg solitaire's tables.")
parser.add_argument("folder", nargs="?", type=Path, default=tables.DATA)
folder = parser.parse_args().folder
rebuild(folder)
print(f"Wrote {tables.WINNABLE}, {tables.SOLUTIONS} and {tables.CENSUS} to {folder}")
