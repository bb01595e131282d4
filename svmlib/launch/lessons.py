"""The packaged lessons and a learner's copies of them."""

import json
from pathlib import Path

from svmlib.datasets.files import bundled_folder

COURSE_FOLDER = Path("svm-course")


class LessonError(Exception):
    """A command line that does not say which lesson, or which folder, is meant."""


def lessons_in(folder: Path) -> list[Path]:
    return sorted(folder.glob("[0-9][0-9]_*.ipynb"))


def packaged_lessons() -> list[Path]:
    return lessons_in(bundled_folder("notebooks"))


def copy_missing(folder: Path) -> list[Path]:
    """Give `folder` each lesson that it lacks, and return the new files."""
    if folder.exists() and not folder.is_dir():
        raise LessonError(f"{folder} is a file; name a folder for the lessons.")
    folder.mkdir(parents=True, exist_ok=True)
    copies = []
    for lesson in packaged_lessons():
        copy = folder / lesson.name
        try:
            with copy.open("xb") as file:  # "x" cannot overwrite, even in a race
                file.write(lesson.read_bytes())
        except FileExistsError:
            continue
        copies.append(copy)
    return copies


def differing(folder: Path) -> list[str]:
    """The lessons whose text or code is not as packaged. Running one does not count."""
    return [
        lesson.name
        for lesson in packaged_lessons()
        if read_sources(folder / lesson.name) != read_sources(lesson)
    ]


def read_sources(path: Path) -> list[str] | None:
    """What is written in a notebook's cells, or None if the file is damaged."""
    try:
        cells = json.loads(path.read_bytes())["cells"]
        return [source for cell in cells if (source := "".join(cell["source"]))]
    except (OSError, ValueError, KeyError, TypeError):
        return None


def find_lesson(name: str, folders: list[Path]) -> Path:
    """The notebook meant by a path, a number or part of a name. Earlier folders come first."""
    if Path(name).is_file() and name.endswith(".ipynb"):
        return Path(name)
    for folder in folders:
        found = [lesson for lesson in lessons_in(folder) if _matches(lesson, name)]
        # Jupyter names a duplicate "02_soft_margins-Copy1": that is not a second lesson.
        if found and all(other.stem.startswith(_shortest(found).stem) for other in found):
            return _shortest(found)
        if found:
            raise LessonError(f"{name!r} could be any of these:{_listing(found)}")
    raise LessonError(f"there is no lesson {name!r}. The lessons:{_listing(packaged_lessons())}")


def _matches(lesson: Path, name: str) -> bool:
    if name.isdecimal():
        return int(lesson.name[:2]) == int(name)
    return name.lower().replace(" ", "_") in lesson.name.lower()


def _shortest(lessons: list[Path]) -> Path:
    return min(lessons, key=lambda lesson: len(lesson.stem))


def _listing(lessons: list[Path]) -> str:
    return "".join(f"\n  {lesson.stem}" for lesson in lessons)
