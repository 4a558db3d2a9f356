"""OSRM and Valhalla, as their makers package them for Python (see requirements.txt)."""

import json
from pathlib import Path
from typing import Any

import osrm
import valhalla

from common import Command, Json, Place, Starter, run

OSRM = Path(osrm.__file__).parent


def osrm_build(extract: Path, folder: Path, profile: str = "car") -> list[Command]:
    """The commands that make a contraction hierarchy in a new folder."""
    folder.mkdir()
    (folder / "map.osm.pbf").symlink_to(extract.resolve())
    script = OSRM / "share" / "profiles" / f"{profile.replace('bike', 'bicycle')}.lua"
    return [
        [OSRM / "bin" / "osrm-extract", "-p", script, folder / "map.osm.pbf"],
        [OSRM / "bin" / "osrm-contract", folder / "map.osrm"],
    ]


def osrm_server(folder: Path) -> Starter:
    routed = [OSRM / "bin" / "osrm-routed", folder / "map.osrm", "-l", "ERROR", "--max-table-size", 1000]
    return lambda port: [*routed, "--ip", "127.0.0.1", "--port", port]


class Osrm:
    """For cars, in this process."""

    def __init__(self, extract: Path, folder: Path) -> None:
        for command in osrm_build(extract, folder):
            run(*command)
        self.engine = osrm.OSRM(storage_config=str(folder / "map.osrm"), use_shared_memory=False)

    def ask(self, service: str, places: list[Place], **options: object) -> Json:
        """The reply of `Route`, `Table`, `Trip` or `Match`, which is empty if there is no answer."""
        request = getattr(osrm, f"{service}Parameters")(coordinates=[p[::-1] for p in places], **options)
        try:
            reply = getattr(self.engine, service)(request)
        except RuntimeError:
            return {}
        return {key: reply[key] for key in reply}


class Valhalla:
    """For cars, in this process."""

    def __init__(self, extract: Path, folder: Path) -> None:
        (folder / "tiles").mkdir(parents=True)
        config: Any = valhalla.get_config(tile_extract="", tile_dir=folder / "tiles")
        config["logging"] = {"type": ""}
        # Its own limits would refuse long tracks, and break thinned ones.
        config["service_limits"]["trace"] |= {"max_distance": 5e6, "max_shape": 10**6}
        config["meili"]["default"]["breakage_distance"] = 10_000
        path = folder / "valhalla.json"
        path.write_text(json.dumps(config))
        run(Path(valhalla.__file__).parent / "bin" / "valhalla_build_tiles", "-c", path, extract.resolve())
        self.actor = valhalla.Actor(path)

    def ask(self, action: str, places: list[Place], **options: object) -> Json:
        """The reply of an action such as `route`, which is empty if there is no answer."""
        keys = {"matrix": ["sources", "targets"], "trace_route": []}.get(action, ["locations"])
        request = {key: [{"lat": lat, "lon": lon} for lat, lon in places] for key in keys}
        try:
            usual = {"costing": "auto", "directions_type": "none"}
            return dict(getattr(self.actor, action)(usual | request | options))
        except RuntimeError:
            return {}


def polyline6(text: str) -> list[Place]:
    totals, line, number, shift, axis = [0, 0], [], 0, 0, 0
    for chunk in (ord(letter) - 63 for letter in text):
        number, shift = number | (chunk & 31) << shift, shift + 5
        if chunk < 32:
            totals[axis] += (number >> 1) ^ -(number & 1)
            line += [(totals[0] / 1e6, totals[1] / 1e6)] * axis
            number, shift, axis = 0, 0, 1 - axis
    return line
