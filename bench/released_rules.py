"""Takes out of a map whatever today's profiles judge otherwise than those of commit 869458e.

On what is left the two must find the same routes, which shows that nothing else has changed a route.
Each rule here is described in docs/profiles.md, docs/countries-and-dates.md or docs/hills.md.
"""

import re
from collections.abc import Callable
from pathlib import Path

import osmium

Tags = dict[str, str]
#: The North Pacific has no country's rules, and the latitudes of the shared maps.
OPEN_SEA_LON = -150
NEW_ON_NODES = re.compile(
    r"kerb|wheelchair|opening_hours|hgv|goods|hazmat|moped|mofa|motorcycle|max(weightrating|length|axle|gc|bogie)"
)


def without(*keys: str) -> Callable[[Tags], Tags]:
    return lambda tags: {key: value for key, value in tags.items() if key not in keys}


def with_pavements_unknown(tags: Tags) -> Tags:
    lacking = [key for key in tags if key.startswith("sidewalk") and tags[key] in ("separate", "no", "none")]
    return without(*lacking)(tags)


def with_no_fast_road(tags: Tags) -> Tags:
    if "highway" not in tags:
        return tags
    return without("motorroad")(tags) | {"highway": re.sub("^(motorway|trunk)", "primary", tags["highway"])}


def with_no_condition(tags: Tags) -> Tags:
    return without(*(key for key in tags if key.endswith((":conditional", "_on", "_off"))))(tags)


def with_no_doubt_about_walkers(tags: Tags) -> Tags:
    return {"foot": "no"} | tags if tags.get("highway") == "cycleway" else tags


NEW_RULES: dict[str, Callable[[Tags], Tags]] = {
    "squares are crossed": without("area"),
    "ferries have quays, waits and customers": without("route"),
    "slopes take time": without("incline"),
    "rough trails are avoided": without("sac_scale", "via_ferrata_scale", "mtb:scale"),
    "fords are slow": without("ford"),
    "some roads need four-wheel drive or passengers": without("4wd_only", "hov", "hov:lanes"),
    "a limit for one mode binds it": without("maxspeed:bicycle", "maxspeed:motorcar"),
    "a place is not in a basement": without("layer", "level", "location", "parking"),
    "walkers avoid a main road with no pavement": with_pavements_unknown,
    "a fast road has no U-turn, and its slip roads are no shortcut": with_no_fast_road,
    "a road that is open at times makes a junction of a bend": with_no_condition,
    "walkers may take a cycleway for want of another way": with_no_doubt_about_walkers,
}


def reduced(tags: osmium.osm.TagList) -> Tags:
    left = dict(iter(tags))
    for neutralise in NEW_RULES.values() if left else ():
        left = neutralise(left)
    return left


def on_node(tags: Tags) -> Tags:
    """A node for trucks, wheelchairs or dates ends a road, and each road's figures are rounded."""
    is_new = tags.get("highway") in ("ford", "elevator", "steps")
    left = {key: tags[key] for key in tags if not NEW_ON_NODES.match(key)}
    return without("highway")(left) if is_new else left


def reduce(source: Path, target: Path) -> None:
    present, shift = set(), None
    with osmium.SimpleWriter(target, overwrite=True) as out:
        for item in osmium.FileProcessor(source):
            tags = reduced(item.tags)
            if isinstance(item, osmium.osm.Node):
                present.add(item.id)
                shift = OPEN_SEA_LON - round(item.lon) if shift is None else shift
                out.add(item.replace(tags=on_node(tags), location=(item.lon + shift, item.lat)))
            elif isinstance(item, osmium.osm.Way):
                # Nobody turns round where the map's edge cuts a road, so no road is left cut.
                nodes = [node.ref for node in item.nodes if node.ref in present]
                out.add(item.replace(tags=tags, nodes=nodes))
            # Other relations are squares and ferry lines.
            elif isinstance(item, osmium.osm.Relation) and tags.get("type", "").startswith("restriction"):
                out.add(item.replace(tags=tags))
