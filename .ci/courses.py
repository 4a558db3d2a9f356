"""Reads FIT courses with Garmin's own decoder, and compares them and TCX courses with the GeoJSON.

usage: courses.py BINARY
"""

import json
import subprocess
import sys
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

from garmin_fit_sdk import Decoder, Stream  # type: ignore[import-untyped, unused-ignore]

SHARED = Path(__file__).parents[2] / "shared"
ANDORRA = ["--map", SHARED / "maps/andorra.osm.pbf", "--elevation", SHARED / "elevation/N42E001.hgt.zip"]
QUESTIONS: list[list[Any]] = [
    [*ANDORRA, "--profile", "racing", "--from", "42.5069,1.5212", "--to", "42.556,1.5335"],
    ["loop", *ANDORRA, "--profile", "hike", "--from", "Ordino", "--km", "9", "--depart", "2026-07-01T08:30"],
    [
        "--from",
        "Ateneum",
        "--via",
        "Senaatintori",
        "--to",
        "Esplanadi",
        "--profile",
        "bike",
        "--language",
        "de",
    ],
]
TCX = {"": "http://www.garmin.com/xmlschemas/TrainingCenterDatabase/v2"}
DEGREES = 180 / 2**31


def ask(question: list[Any], *options: str) -> bytes:
    return subprocess.run([sys.argv[1], *question, *options], capture_output=True, check=True).stdout


def side(arrow: str | None) -> str | None:
    return next((side for side in ("left", "right") if side in (arrow or "").lower()), None)


def check(question: list[Any]) -> None:
    line = json.loads(ask(question, "--steps"))["features"][0]
    figures, places = line["properties"], line["geometry"]["coordinates"]
    steps = figures["steps"]
    sides = [None if step["type"] in ("depart", "arrive") else side(step["modifier"]) for step in steps]

    data = bytearray(ask(question, "--format", "fit"))
    assert Decoder(Stream.from_byte_array(data)).check_integrity()
    # Its stubs allow raw figures for dates and names, which it decodes by default.
    fit: Any
    fit, errors = Decoder(Stream.from_byte_array(data)).read()
    assert not errors, errors
    assert fit["file_id_mesgs"][0]["type"] == "course" and fit["course_mesgs"][0]["name"]
    assert [event["event_type"] for event in fit["event_mesgs"]] == ["start", "stop_disable_all"]
    (lap,), records, cues = fit["lap_mesgs"], fit["record_mesgs"], fit["course_point_mesgs"]
    assert abs(lap["total_distance"] - figures["distance_m"]) < 0.2
    assert (
        abs((records[-1]["timestamp"] - records[0]["timestamp"]).total_seconds() - figures["duration_s"]) < 1
    )
    for key in ("distance", "timestamp"):
        assert [it[key] for it in records] == sorted(it[key] for it in records)
    for message, (lon, lat) in zip(
        records + cues, places + [step["location"] for step in steps], strict=True
    ):
        assert (
            abs(message["position_lat"] * DEGREES - lat) + abs(message["position_long"] * DEGREES - lon)
            < 1e-6
        )
    assert [side(cue["type"]) for cue in cues] == sides and all(cue["name"] for cue in cues)
    if figures["ascent_m"] is not None:
        rise_m = records[-1]["altitude"] - records[0]["altitude"]
        assert abs(rise_m - figures["ascent_m"] + figures["descent_m"]) < 0.5
        assert abs(lap["total_ascent"] - figures["ascent_m"]) <= 0.6

    (course,) = ElementTree.fromstring(ask(question, "--format", "tcx")).iterfind("Courses/Course", TCX)
    points = course.findall("CoursePoint", TCX)
    assert 0 < len(course.findtext("Name", "", TCX)) <= 15
    assert all(0 < len(point.findtext("Name", "", TCX)) <= 10 for point in points)
    assert [side(point.findtext("PointType", "", TCX)) for point in points] == sides
    assert [point.findtext("Notes", "", TCX) for point in points] == [step["instruction"] for step in steps]
    for point, record in zip(course.iterfind("Track/Trackpoint", TCX), records, strict=True):
        assert point.findtext("Time", "", TCX) == record["timestamp"].strftime("%Y-%m-%dT%H:%M:%SZ")
        assert abs(float(point.findtext("AltitudeMeters", "0", TCX)) - record.get("altitude", 0)) < 0.2
    print(f"{len(records)} points and {len(cues)} cues")


if __name__ == "__main__":
    for each in QUESTIONS:
        check(each)
