// A drawn town that lies across the antimeridian, and has markup in its names.

/** @typedef {[lon: number, lat: number]} Place */

export const MARKUP = `</script><script>document.title="broken"</script><!--<img src=x>`;
/** The middle one of the five streets that run east. It has one way between each two avenues. */
export const MAIN_ROW = 2;
export const BRIDGE_WAYS = [601, 602];

/**
 * Whole numbers from 0 to 4 are junctions. The antimeridian runs at column 1.5.
 * @param {number} column
 * @param {number} row
 * @returns {Place}
 */
export function at(column, row) {
  const lon = 179.994 + column * 0.004;
  return [
    Number((lon > 180 ? lon - 360 : lon).toFixed(6)),
    Number((row * 0.003 - 16.8).toFixed(6)),
  ];
}

/** @param {Place} place */
export function latLon([lon, lat]) {
  return `${lat},${lon}`;
}

/**
 * The way that leads east from a junction.
 * @param {number} column
 * @param {number} row
 */
export function wayEast(column, row) {
  return 100 + 10 * row + column;
}

export function townXml() {
  /** @type {(tags: Record<string, string>) => string} */
  const tagged = (tags) => {
    const parts = Object.entries(tags).map(([key, value]) => {
      return `<tag k="${key}" v="${value.replace(/[<>"]/g, (c) => `&#${c.charCodeAt(0)};`)}"/>`;
    });
    return parts.join("");
  };
  /** @type {(id: number, nodes: number[], tags: Record<string, string>) => string} */
  const way = (id, nodes, tags) => {
    const refs = nodes.map((node) => `<nd ref="${node}"/>`);
    return `<way id="${id}">${refs.join("")}${tagged(tags)}</way>`;
  };
  const [nodes, ways] = /** @type {string[][]} */ ([[], []]);
  for (let row = 0; row < 5; row++) {
    for (let column = 0; column < 5; column++) {
      const [id, [lon, lat]] = [1 + 10 * row + column, at(column, row)];
      nodes.push(`<node id="${id}" lat="${lat}" lon="${lon}"/>`);
      const main = { highway: "primary", name: MARKUP, ref: "A7", toll: "yes", surface: "asphalt" };
      const street = row === MAIN_ROW ? main : { highway: "residential", name: `Street ${row}` };
      if (column < 4) ways.push(way(wayEast(column, row), [id, id + 1], street));
      const avenue = { highway: "residential", name: `Avenue ${column}` };
      if (row < 4) ways.push(way(200 + id, [id, id + 10], avenue));
    }
  }
  /** @type {(id: number, places: Place[]) => number[]} */
  const add = (id, places) =>
    places.map(([lon, lat], index) => {
      nodes.push(`<node id="${id + index}" lat="${lat}" lon="${lon}"/>`);
      return id + index;
    });
  const pond = add(500, [at(3.2, 0.2), at(3.8, 0.2), at(3.8, 0.8), at(3.2, 0.8)]);
  ways.push(way(500, [...pond, pond[0]], { natural: "water" }));
  // A dual carriageway, 13 m wide, between two avenues.
  const bridge = { highway: "residential", name: "Twin Bridge", oneway: "yes", bridge: "yes" };
  const [north, south] = [0.52, 0.48].map((row, side) =>
    add(600 + 10 * side, [at(2.1, row), at(2.9, row)]),
  );
  ways.push(way(BRIDGE_WAYS[0], [3, ...north, 14], bridge));
  ways.push(way(BRIDGE_WAYS[1], [14, ...south.toReversed(), 3], bridge));
  const park = add(700, [at(2.2, 3.2), at(2.8, 3.2), at(2.8, 3.8), at(2.2, 3.8)]);
  ways.push(way(700, [...park, park[0]], { leisure: "park" }));
  ways.push(way(710, add(710, [at(2.1, 4.3), at(3.9, 4.3)]), { railway: "rail" }));
  /** @type {[Place, Record<string, string>][]} */
  const places = [
    [at(2.5, 1.5), { place: "town", name: "Gridley" }],
    [at(3.5, 3.05), { amenity: "fast_food", name: "Chip Central" }],
    [at(0.5, 1.05), { "addr:street": "Street 1", "addr:housenumber": "17" }],
  ];
  places.forEach(([[lon, lat], tags], index) => {
    nodes.push(`<node id="${800 + index}" lat="${lat}" lon="${lon}">${tagged(tags)}</node>`);
  });
  return `<osm version="0.6">${nodes.join("\n")}${ways.join("\n")}</osm>`;
}
