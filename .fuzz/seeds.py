"""The inputs from which each fuzz target starts: the project's own files, and those of the test material."""

import gzip
import io
import json
import re
import subprocess
import tempfile
import zipfile
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
TOWN = ROOT / "tests/fixtures/version-2.osm"
#: A longer text is slow to run, and no likelier to reach new code.
MOST_BYTES = 4096
#: The URLs that name no coordinates, for the map of `src/server.rs`.
OTHER_URLS = [
    b"/tile/v1/car/tile(16475,16292,15).mvt",
    b"/roads/15/16475/16292",
    b"/ways/1",
    b"/page/place?q=1,1.001&profile=car",
    b"/ways-near/car/1.001/1",
]
TIFF_OPTIONS = [
    "-ot Int16 -co COMPRESS=NONE",
    "-ot Float32 -co COMPRESS=DEFLATE",
    "-ot Int16 -co COMPRESS=LZW",
    "-ot Float32 -co TILED=YES -co BLOCKXSIZE=16 -co BLOCKYSIZE=16",
    "-ot Int16 -co BIGTIFF=YES",
]


def paths(*patterns: str) -> list[Path]:
    return [path for pattern in patterns for path in sorted(ROOT.glob(pattern))]


def files(*patterns: str) -> list[bytes]:
    """Each file, or as many of its first lines as fit."""
    whole = (path.read_bytes() for path in paths(*patterns))
    return [data if len(data) <= MOST_BYTES else data[:MOST_BYTES].rpartition(b"\n")[0] for data in whole]


def literals(*patterns: str) -> list[bytes]:
    """The string literals of Rust files. Those of tests are inputs, and those of parsers their words."""
    found: set[str] = set()
    for path in paths(*patterns):
        for raw, plain in re.findall(r'r#"(.*?)"#|"((?:[^"\\]|\\.)*)"', path.read_text(), re.DOTALL):
            found.add(raw or plain.replace("\\n", "\n").replace('\\"', '"'))
    return sorted(text.encode() for text in found if text)


def output(*command: str | Path) -> bytes:
    return subprocess.run(command, capture_output=True, check=True).stdout


def pbf(options: str) -> bytes:
    return output("osmium", "cat", TOWN, "-f", f"pbf,{options}")


def pbf_blocks() -> Iterator[bytes]:
    for dense in ("true", "false"):
        whole = pbf(f"pbf_compression=none,pbf_dense_nodes={dense}")
        for blob in whole.split(b"OSMData")[1:]:
            # Skips the size in the header and the length of the blob's `raw` field, both varints.
            framing = re.match(rb"\x18[\x80-\xff]*[\x00-\x7f]\x0a([\x80-\xff]*[\x00-\x7f])", blob)
            if framing:
                length = sum((byte & 0x7F) << 7 * place for place, byte in enumerate(framing[1]))
                yield blob[framing.end() : framing.end() + length]


def heights() -> Iterator[bytes]:
    packed = (ROOT / "tests/fixtures/N48E011.hgt.gz").read_bytes()
    yield packed
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED) as folder:
        folder.writestr("N48E011.hgt", gzip.decompress(packed))
    yield archive.getvalue()
    with tempfile.TemporaryDirectory() as scratch:
        tiff, source = Path(scratch, "a.tif"), Path(scratch, "a.asc")
        source.write_text("ncols 2\nnrows 2\nxllcorner 0\nyllcorner 0\ncellsize 1\n500 520\n540 510\n")
        over_town = [
            "-q",
            "-a_srs",
            "EPSG:4326",
            "-outsize",
            "16",
            "16",
            "-a_ullr",
            "10.99",
            "48.01",
            "11.01",
            "47.99",
        ]
        for options in TIFF_OPTIONS:
            output("gdal_translate", *over_town, *options.split(), source, tiff)
            yield tiff.read_bytes()


def case_tags() -> Iterator[bytes]:
    for path in paths("../shared/cases/*.jsonl"):
        for case in map(json.loads, path.read_text().splitlines()):
            for part in (part for kind in ("nodes", "ways", "relations") for part in case.get(kind, [])):
                yield "\n".join(f"{key}={value}" for key, value in part.get("tags", {}).items()).encode()


def traces() -> Iterator[bytes]:
    ride = (ROOT / "data/ride.gpx").read_bytes().split(b"\n")
    whole_ride = b"\n".join([*ride[:20], b"</trkseg></trk></gpx>"])
    for trace in [whole_ride, *files("data/drives.csv")]:
        yield trace.replace(b"60.16", b"48.00").replace(b"24.93", b"11.00")
    yield from (file.read_bytes()[:8000] for file in (ROOT.parent / "shared/traces").glob("*"))
    yield b"$GPGGA,120000,4800.0,N,01100.0,E,1,08,0.9,5,M,4,M,,\n$GPRMC,120010,A,4800.0,N,01100.1,E,1,9,010726,,\n"
    yield from literals("tests/matching/*.rs", "crates/features/matching/**/*.rs")


def tables() -> Iterator[bytes]:
    texts = files("data/*.csv", "data/*.geojson") + literals("tests/tables.rs", "crates/import/input/**/*.rs")
    dates = [b"03/07/2026 8:30", b"14.07.2026 8:30", b"2026070108", b"7-14-26 8:30 pm"]
    texts.append(
        b"from_lat,from_lon,to_lat,to_lon,t\n" + b"\n".join(b"48,11,48,11.001," + it for it in dates)
    )
    return (bytes([kind]) + text for kind in range(6) for text in texts)


def in_town(text: bytes) -> bytes:
    """Moves the sample's places to the town of `src/lib.rs`."""
    text = re.sub(rb"24\.9(\d+)", rb"11.00\1", re.sub(rb"60\.1(\d+)", rb"48.000\1", text))
    return re.sub(rb"[^,\n]+katu \d+", b"48.001 11.002", text)


def plans() -> Iterator[bytes]:
    orders, vans = (
        b"\n".join(in_town(it).split(b"\n")[:5]) for it in files("data/orders.csv", "data/vans.csv")
    )
    yield orders + b"\0" + vans
    for text in literals("tests/plans/tables.rs", "tests/plans/days.rs", "tests/workbooks.rs"):
        table = in_town(re.sub(rb"\{\w*\}", b"48.001,11.002", text))
        if b"\n" in table:
            yield from (table + b"\0" + vans, orders + b"\0" + table)


def problems() -> Iterator[bytes]:
    yield in_town(json.dumps(json.loads((ROOT / "data/problem.json").read_text())).encode())
    stop = {"id": 1, "location_index": 1, "service": 5, "setup": 2, "time_windows": [[0, 900]]}
    van = {"id": 1, "start_index": 0, "end_index": 0, "capacity": [4], "skills": [1], "time_window": [0, 999]}
    van |= {"breaks": [{"id": 1, "service": 9, "time_windows": [[5, 500]], "max_load": [3]}], "max_tasks": 9}
    van |= {"costs": {"fixed": 1, "per_hour": 9, "per_km": 2}, "speed_factor": 1.5, "max_distance": 9000}
    problem = {
        "vehicles": [van],
        "jobs": [stop | {"delivery": [1], "pickup": [2], "priority": 3, "skills": [1]}],
        "shipments": [{"amount": [1], "pickup": stop, "delivery": stop | {"location_index": 0}}],
        "matrices": {"car": {name: [[0, 70], [60, 0]] for name in ("durations", "distances")}},
    }
    yield json.dumps(problem).encode()


def workbooks() -> Iterator[bytes]:
    yield from (path.read_bytes() for path in paths("tests/fixtures/day.*"))
    for path in paths("tests/fixtures/day.xlsx", "tests/fixtures/day.ods"):
        with zipfile.ZipFile(path) as book:
            yield from (name.encode() + b"\n" + book.read(name) for name in book.namelist())


def urls() -> Iterator[bytes]:
    places = b"1,1;1.002,1.001;1,1.002"
    services = filter(
        re.compile(rb"[a-z-]+").fullmatch, literals("crates/fronts/server/src/services/list.rs")
    )
    yield from (b"/%s/v1/car/%s" % (service, places) for service in services)
    yield from OTHER_URLS
    for text in literals("tests/server/*.rs"):
        if text.startswith(b"/"):
            yield re.sub(rb"@|\{\w*\}", places, text)
        elif text.startswith(b"{"):
            yield b"/table/v1/car\n" + text
        elif b"=" in text:
            yield b"/route/v1/car/%s?%s" % (places, text)


def valhalla() -> Iterator[bytes]:
    places = [{"lat": 1, "lon": 1}, {"lat": 1.001, "lon": 1.002, "type": "via"}, {"lat": 1.002, "lon": 1}]
    costing = {"costing": "truck", "costing_options": {"truck": {"height": 3, "use_tolls": 0}}}
    extras: list[dict[str, object]] = [
        {},
        {"format": "osrm", "banner_instructions": True, "voice_instructions": True, "units": "mi"},
        {"date_time": {"type": 1, "value": "2026-07-01T08:30"}, "language": "de", "turn_lanes": True},
        {"exclude_locations": places[1:2], "exclude_polygons": [[[1, 1.004], [1, 1.005], [1.1, 1.004]]]},
        {"filters": {"action": "include", "attributes": ["edge.names", "shape_attributes.speed_limit"]}},
    ]
    subjects: list[dict[str, object]] = [
        {"locations": places},
        {"locations": places},
        {"sources": places[:1], "targets": places},
        {"locations": places[:1], "contours": [{"time": 1}]},
        {"shape": places, "durations": [30, 30]},
        {"encoded_polyline": "_c`|@_c`|@?_|B_|B?"},
    ]
    for action, subject in enumerate(subjects):
        yield from (bytes([action]) + json.dumps({**costing, **subject, **more}).encode() for more in extras)


SEEDS: dict[str, Callable[[], Iterable[bytes]]] = {
    "filters": lambda: [it for it in literals("tests/map_places.rs") if len(it) < 100],
    "heights": heights,
    "intersections_json": lambda: files("data/intersections/*.json", "../shared/udacity/*.json"),
    "intersections_pickle": lambda: files("data/intersections/*.pickle", "../shared/udacity/*.pickle"),
    "live": lambda: [
        b"way_id,speed_kmh,direction,until\n1,10,forward,\n2,0,,2040-07-01T18:00\n3,50,,1782894600\n",
        b"1,2,15\n2,1,0,3.5,jam\n",
        *literals("tests/live.rs", "tests/server/reloading.rs"),
    ],
    "maze": lambda: [*files("data/mazes/*"), b"\0".join(files("data/mazes/yard.*"))],
    "osm_xml": lambda: files("tests/fixtures/*.osm", "../shared/formats/osm-xml/*/data.osm"),
    "pbf_block": pbf_blocks,
    "pbf_file": lambda: [
        *files("../shared/formats/*.pbf"),
        pbf("pbf_compression=none"),
        pbf("add_metadata=true"),
    ],
    "places": lambda: literals("crates/core/graph/**/*.rs"),
    "plan": plans,
    "prepared": lambda: [bytes(4), bytes(5), bytes(6)],
    "profile": lambda: (
        files("profiles/*.toml", "crates/routing/profile/built-in/*") + literals("tests/profiles.rs")
    ),
    "search": lambda: literals("tests/names.rs", "crates/import/names/**/*.rs"),
    "tables": tables,
    "tag_values": lambda: literals("crates/routing/profile/src/units.rs"),
    "tags": lambda: [*case_tags(), *literals("tests/conditions.rs", "tests/directions/*.rs")],
    "times": lambda: literals("tests/departures.rs", "crates/import/input/**/*.rs"),
    "traces": traces,
    "traffic": lambda: files("tests/fixtures/*.traffic"),
    "url": urls,
    "vroom": problems,
    "workbook": workbooks,
    "valhalla": valhalla,
}
