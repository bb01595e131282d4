"""The `svmlib` command."""

import argparse
from collections.abc import Sequence

from svmlib.launch.lessons import LessonError


def main(argv: Sequence[str] | None = None) -> None:
    # DIR and LESSON are left to Jupyter's parser: only it knows which options take a value.
    parser = argparse.ArgumentParser(
        prog="svmlib", description="An interactive course on support vector machines."
    )
    commands = parser.add_subparsers(dest="command", required=True, title="commands")
    commands.add_parser(
        "lab",
        help="open the course in JupyterLab",
        usage="svmlib lab [DIR] [JupyterLab's options]",
        description="Put the lessons in DIR (default: svm-course) and open JupyterLab there. "
        "No file is ever overwritten. Options such as --port 9999 go on to JupyterLab.",
        allow_abbrev=False,
    )
    commands.add_parser(
        "present",
        help="show a lesson as slides",
        usage="svmlib present LESSON [Voilà's options]",
        description="Show a lesson as slides with live figures. LESSON is a number (2 or 02), "
        "part of a name (soft_margins) or a path. Options such as --port 9999 go on to Voilà.",
        allow_abbrev=False,
    )
    known, arguments = parser.parse_known_args(argv)

    # Each server takes a while to import, so only the one in use is loaded.
    if known.command == "lab":
        from svmlib.launch.lab import run
    else:
        from svmlib.launch.present import run
    try:
        run(arguments)
    except (LessonError, OSError) as error:
        parser.exit(1, f"svmlib {known.command}: {error}\n")
