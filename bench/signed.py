"""How much of a bike's routes is on signed cycle routes, which this script reads from the map itself.

It compares `bike` with the same profile when that follows no signs, or with another binary's `bike`.
"""

import json
import sys
from pathlib import Path

from common import (
    arguments,
    lon_lat,
    pairs,
    prepare,
    read_opl,
    report,
    route_server,
    scratch,
    serving,
    street_places,
    tags_of,
)

BLIND = 'name = "blind"\nbase = "bike"\nsigned_routes = []\n'


def signed_ways(extract: Path) -> set[int]:
    relations = read_opl("tags-filter", "-R", extract, "r/route=bicycle")
    members = (m for it in relations if tags_of(it).get("state") != "proposed" for m in it["M"].split(","))
    return {int(member[1:].split("@")[0]) for member in members if member.startswith("w")}


def ride(binary: str, extract: Path, profile: str, trips: int) -> list[tuple[float, float] | None]:
    """Each trip's metres, and those of them that are signed."""
    signed, found = signed_ways(extract), list[tuple[float, float] | None]()
    with scratch() as folder:
        (folder / "blind.toml").write_text(BLIND)
        prepared = prepare(
            binary, extract, folder, str(folder / "blind.toml") if profile == "blind" else profile
        )
        with serving(route_server(binary, prepared)) as server:
            for ends in pairs(street_places(extract, 2 * trips)):
                server.connection.request(
                    "GET", f"/geojson/v1/{Path(profile).stem}/{lon_lat(ends)}?details=true"
                )
                features = json.load(server.connection.getresponse()).get("features")
                ways = features[0]["properties"]["segments"] if features else []
                on_signs = sum(way["distance_m"] for way in ways if way["way_id"] in signed)
                found.append((sum(way["distance_m"] for way in ways), on_signs) if ways else None)
    return found


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("--beside", metavar="BINARY")
    parser.add_argument("--profile", default="bike")
    parser.add_argument("--trips", type=int, default=500)
    parser.add_argument(
        "--check", action="store_true", help="fail under 1.3 times the share, or over 5%% farther"
    )
    args = parser.parse_args()
    ours = ride(args.binary, args.map, args.profile, args.trips)
    other = ride(args.beside or args.binary, args.map, "bike" if args.beside else "blind", args.trips)
    both = [(*a, *b) for a, b in zip(ours, other, strict=True) if a and b]
    metres, signed, other_metres, other_signed = map(sum, zip(*both, strict=True))
    shares = {"ours": signed / metres, "other": other_signed / other_metres}
    ratios = {"share": shares["ours"] / shares["other"], "distance": metres / other_metres}
    report({"trips": {"routed": len(both)}, "share on signed routes": shares, "ratio": ratios})
    if args.check and (ratios["share"] < 1.3 or ratios["distance"] > 1.05):
        sys.exit("bikes do not follow signed routes well")


if __name__ == "__main__":
    main()
