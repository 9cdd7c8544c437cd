"""The page and the JavaScript module: their sources, their bundles and their export."""

from pathlib import Path


def source(name: str) -> bytes:
    return (Path(__file__).parent / name).read_bytes()
