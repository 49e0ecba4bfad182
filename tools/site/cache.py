"""Keeping the slow parts of a build for as long as what they are made from stays the same."""

import hashlib
import shutil
from pathlib import Path

import matplotlib

from . import ROOT


def folder(name: str, inputs: list[Path]) -> Path:
    """The folder for what is made from `inputs`. What was made from older ones is deleted."""
    path = ROOT / "build" / name / fingerprint(inputs)
    path.parent.mkdir(parents=True, exist_ok=True)
    for stale in set(path.parent.iterdir()) - {path}:
        shutil.rmtree(stale)
    return path


def fingerprint(paths: list[Path]) -> str:
    content = b"".join(path.read_bytes() for path in sorted(paths))
    return hashlib.sha256(content + matplotlib.__version__.encode()).hexdigest()[:10]


def name_for(text: str) -> str:
    """A file name for what is made from this text."""
    return hashlib.sha256(text.encode()).hexdigest()[:12]
