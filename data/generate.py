#!/usr/bin/env python3
"""Writes the seeded mazes and intersection maps: generate.py DIRECTORY."""

import itertools
import json
import math
import pickle
import sys
from pathlib import Path
from random import Random

Point = tuple[float, float]
Cell = tuple[int, int]


def below(random: Random, count: int) -> int:
    """Only `random()` is promised to give the same numbers in every Python."""
    return int(random.random() * count)


def geometric(
    seed: int, count: int, reach: float, one_way: float = 0
) -> tuple[list[Point], list[list[int]]]:
    """Points in the unit square, not too close together, with a road between those in reach."""
    random = Random(seed)
    points: list[Point] = []
    while len(points) < count:
        point = (round(random.random(), 4), round(random.random(), 4))
        if all(math.dist(point, other) > 0.55 / math.sqrt(count) for other in points):
            points.append(point)
    roads: list[list[int]] = [[] for _ in points]
    for a, b in itertools.combinations(range(count), 2):
        if math.dist(points[a], points[b]) < reach:
            start, end = (a, b) if random.random() < 0.5 else (b, a)
            roads[start].append(end)
            if random.random() >= one_way:
                roads[end].append(start)
    return points, roads


class Graph:
    """Has the attributes of a networkx 1 graph, as in the course's pickles."""

    def __init__(self, points: list[Point], roads: list[list[int]]) -> None:
        self.node = {i: {"pos": list(point)} for i, point in enumerate(points)}
        self.adj: dict[int, dict[int, object]] = {
            i: {end: {} for end in ends} for i, ends in enumerate(roads)
        }
        self.edge = self.adj


def intersection_maps() -> dict[str, bytes]:
    """Each map has another of the JSON shapes."""
    islands = geometric(seed=3, count=10, reach=0.36)
    town = geometric(seed=5, count=40, reach=0.22)
    city = geometric(seed=2, count=500, reach=0.072, one_way=0.15)
    shapes = {
        "islands-10": {
            i: {"pos": point, "connections": ends} for i, (point, ends) in enumerate(zip(*islands, strict=True))
        },
        "town-40": {"intersections": dict(enumerate(town[0])), "roads": town[1]},
        "city-500": {"intersections": city[0], "roads": dict(enumerate(city[1]))},
    }
    files = {f"{name}.json": f"{json.dumps(shape)}\n".encode() for name, shape in shapes.items()}
    files["town-40.pickle"] = pickle.dumps(Graph(*town), protocol=3)
    for protocol in (0, 2, 5):
        files[f"islands-10.protocol-{protocol}.pickle"] = pickle.dumps(Graph(*islands), protocol)
    return files


def labyrinth(seed: int, rows: int, columns: int, gaps: int) -> list[list[str]]:
    """Corridors dug depth first, and then gaps in the walls so that there is a choice of ways."""
    random = Random(seed)
    grid = [["#"] * columns for _ in range(rows)]
    grid[1][1] = " "
    trail: list[Cell] = [(1, 1)]
    while trail:
        y, x = trail[-1]
        around = [(y - 2, x), (y + 2, x), (y, x - 2), (y, x + 2)]
        fresh = [
            (v, u) for v, u in around if 0 < v < rows and 0 < u < columns and grid[v][u] == "#"
        ]
        if fresh:
            v, u = fresh[below(random, len(fresh))]
            grid[v][u] = grid[(y + v) // 2][(x + u) // 2] = " "
            trail.append((v, u))
        else:
            trail.pop()
    walls = [(y, x) for y in range(1, rows - 1) for x in range(1, columns - 1) if (y + x) % 2]
    for _ in range(gaps):
        y, x = walls[below(random, len(walls))]
        grid[y][x] = " "
    grid[1][1], grid[-2][-2] = "S", "G"
    return grid


def blocks(seed: int, rows: int, columns: int, count: int, wall: str) -> list[list[str]]:
    """Open ground with no outer wall, strewn with rectangles."""
    random = Random(seed)
    grid = [["."] * columns for _ in range(rows)]
    for _ in range(count):
        top, left = below(random, rows), below(random, columns)
        height, width = 2 + below(random, 7), 2 + below(random, 4)
        for row in grid[top : top + height]:
            row[left : left + width] = wall * len(row[left : left + width])
    return grid


def lengths_from(grid: list[list[str]], start: Cell) -> dict[Cell, float]:
    """Shortest lengths with diagonal moves, by plain relaxation."""
    free = {(y, x) for y, row in enumerate(grid) for x, symbol in enumerate(row) if symbol == "."}
    lengths = {start: 0.0}
    changed = [start]
    for y, x in changed:
        for v, u in itertools.product((y - 1, y, y + 1), (x - 1, x, x + 1)):
            length = lengths[y, x] + math.dist((y, x), (v, u))
            if {(v, u), (y, u), (v, x)} <= free and length < lengths.get((v, u), math.inf):
                lengths[v, u] = length
                changed.append((v, u))
    return lengths


def scenarios(seed: int, grid: list[list[str]], name: str, count: int) -> str:
    """Pairs of cells that the top left corner reaches, in Moving AI's format."""
    random = Random(seed)
    cells = sorted(lengths_from(grid, (0, 0)))
    lines = ["version 1"]
    for _ in range(count):
        start, goal = cells[below(random, len(cells))], cells[below(random, len(cells))]
        length = lengths_from(grid, start)[goal]
        fields = [int(length / 4), name, len(grid[0]), len(grid), *start[::-1], *goal[::-1]]
        lines.append("\t".join([*map(str, fields), f"{length:.8f}"]))
    return "\n".join(lines) + "\n"


def mazes() -> dict[str, bytes]:
    """Two text mazes, and a benchmark grid with its scenarios."""

    def text(grid: list[list[str]]) -> str:
        return "".join("".join(row) + "\n" for row in grid)

    field = blocks(seed=2, rows=36, columns=60, count=30, wall="*")
    field[20][16], field[12][52] = "S", "G"
    yard = blocks(seed=7, rows=32, columns=48, count=24, wall="@")
    files = {
        "labyrinth.txt": text(labyrinth(seed=1, rows=11, columns=31, gaps=12)),
        "field.txt": text(field),
        "yard.map": f"type octile\nheight {len(yard)}\nwidth {len(yard[0])}\nmap\n{text(yard)}",
        "yard.map.scen": scenarios(seed=1, grid=yard, name="yard.map", count=40),
    }
    return {name: content.encode() for name, content in files.items()}


if __name__ == "__main__":
    for folder, contents in {"intersections": intersection_maps(), "mazes": mazes()}.items():
        directory = Path(sys.argv[1], folder)
        directory.mkdir(parents=True, exist_ok=True)
        for file_name, data in contents.items():
            (directory / file_name).write_bytes(data)
