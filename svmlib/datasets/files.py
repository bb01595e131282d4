"""Where the course's own files are."""

from pathlib import Path


def bundled_folder(name: str) -> Path:
    """The `data` or `notebooks` folder: inside an installed package, or beside it in a checkout."""
    package = Path(__file__).resolve().parents[1]
    installed = package / "bundled" / name
    return installed if installed.is_dir() else package.parent / name
