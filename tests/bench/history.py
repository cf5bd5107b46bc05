"""What a map's history costs: on disk, beside every revision kept whole and beside git, and in time."""

import random
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from service import DATA, Service

EDITS, URL = 100, "/v1/maps/m"


def open_field(side: int) -> bytes:
    rng = random.Random(1)
    rows = [bytearray(rng.choices(b".GS", k=side)) for _ in range(side)]
    return f"type octile\nheight {side}\nwidth {side}\nmap\n".encode() + b"\n".join(rows) + b"\n"


def git(folder: Path, *arguments: str) -> None:
    subprocess.run(["git", "-c", "user.name=bench", "-c", "user.email=", *arguments], cwd=folder, check=True,
                   capture_output=True)


def measure(name: str, original: bytes, cells: int) -> None:
    rng, text = random.Random(2), bytearray(original)
    with tempfile.TemporaryDirectory() as temporary:
        service, repository = Service(Path(temporary), binary=sys.argv[1]), Path(temporary) / "git"
        git(service.folder, "init", "git")
        empty, saves, revisions = service.database.stat().st_size, [], []
        for _ in range(EDITS + 1):
            before = time.perf_counter()
            revisions.append(service.put(f"{URL}?format=movingai", bytes(text)).expect(200, 201).json["revision"])
            saves.append(time.perf_counter() - before)
            (repository / "m").write_bytes(text)
            git(repository, "add", "m")
            git(repository, "commit", "--allow-empty", "-m", "edit")
            for _ in range(cells):
                text[text.index(b".", rng.randrange(100, text.rindex(b".")))] = ord("G")
        before = time.perf_counter()
        assert service.get(f"{URL}/revisions/{revisions[0]}").body == original
        oldest = time.perf_counter() - before
        size = service.database.stat().st_size - empty
        service.stop()
        git(repository, "gc")
        packed = sum(file.stat().st_size for file in repository.glob(".git/objects/pack/*.pack"))
    print(f"{name:12} {cells:5} {len(original) / 1e6:8.2f} {size / 1e6:9.2f} "
          f"{len(original) * (EDITS + 1) / size:12.0f} {packed / 1e6:8.2f} {statistics.median(saves):7.2f} "
          f"{oldest * 1e3:11.0f}", flush=True)


def main() -> None:
    print(f"\nA map and {EDITS} edits. Sizes are in MB.\n\n"
          "map          cells     file  database  whole / that  git gc  save, s  oldest, ms")
    for name, text in [("den520d", (DATA / "movingai" / "den520d.map").read_bytes()), ("open field", open_field(3162))]:
        for cells in (1, 50):
            measure(name, text, cells)


if __name__ == "__main__":
    main()
