"""A small course, as its site would export it."""

from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

from simulation.games import TEN_TWENTY_THIRTY
from simulation.judging.packs import pack_of
from tests.wrong_solutions import solve

PACK = TEN_TWENTY_THIRTY.format.input(pack_of(TEN_TWENTY_THIRTY))
RIGHT, NO_CHAINS = solve("246", PACK), solve("246", PACK, "No chains")


def zipped(files):
    with ZipFile(data := BytesIO(), "w", ZIP_DEFLATED) as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return data.getvalue()


def printing(text):
    return f"import sys\nassert not sys.stdout.isatty()\nprint({text!r}, end='')\n"


MOODLE = {
    "Right One_0012345_assignsubmission_file_/out.txt": RIGHT,
    "Right One_0012345_assignsubmission_file_/main.py": printing(RIGHT),
    "学生 <b>_7_assignsubmission_file_/work.zip": zipped(
        {"a b.py": printing(NO_CHAINS), "o": NO_CHAINS}
    ),
    "Only Source_8_assignsubmission_file_/main.py": "raise SystemExit(3)",
    "__MACOSX/._out.txt": "x",
}
CANVAS = {
    "oneright_0012345_555001_out.txt": RIGHT,
    "oneright_0012345_555002_main.py": printing(RIGHT),
    "two_LATE_7_555003_my_output-1.txt": NO_CHAINS,
    "three_8_555004_Main.java": "class Main {}",
}
