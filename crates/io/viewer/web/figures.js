// Lengths, times and messages as people read them.

/** @type {Record<string, {name: string, metres: number}[]>} The small unit and the large. */
const UNITS = {
  metric: [
    { name: "m", metres: 1 },
    { name: "km", metres: 1000 },
  ],
  imperial: [
    { name: "ft", metres: 0.3048 },
    { name: "mi", metres: 1609.344 },
  ],
};

/**
 * @param {number} metres
 * @param {string} units
 */
export function heightText(metres, units) {
  const [small] = UNITS[units];
  return `${Math.round(metres / small.metres)} ${small.name}`;
}

/**
 * @param {number} metres
 * @param {string} units
 * @param {string} language
 */
export function distanceText(metres, units, language = "en") {
  const [small, large] = UNITS[units];
  if (Math.round(metres / small.metres) < 1000) return heightText(metres, units);
  const digits = metres < 100 * large.metres ? 1 : 0;
  const format = { minimumFractionDigits: digits, maximumFractionDigits: digits };
  return `${(metres / large.metres).toLocaleString(language, format)} ${large.name}`;
}

/**
 * The longest of 1, 2 or 5 times a power of ten units that is within a length.
 * @param {number} mostMetres
 * @param {string} units
 */
export function roundLength(mostMetres, units) {
  const unit = UNITS[units].findLast(({ metres }) => metres <= mostMetres) ?? UNITS[units][0];
  const most = mostMetres / unit.metres;
  const power = 10 ** Math.floor(Math.log10(most));
  const count = power * ([5, 2].find((digit) => digit * power <= most) ?? 1);
  return { metres: count * unit.metres, text: `${count} ${unit.name}` };
}

/** @param {number} seconds */
export function durationText(seconds) {
  const minutes = Math.round(seconds / 60);
  if (Math.round(seconds) < 60) return `${Math.round(seconds)} s`;
  return minutes < 60 ? `${minutes} min` : `${Math.floor(minutes / 60)} h ${minutes % 60} min`;
}

/**
 * A date by the clocks of its own place, whatever the reader's are.
 * @param {string} time In ISO 8601.
 */
export function dayText(time) {
  const day = new Date(`${time.slice(0, 10)}T00:00Z`);
  if (Number.isNaN(day.getTime())) return time;
  const [weekday, number, month, year] = day.toUTCString().split(/,? /);
  return `${weekday} ${Number(number)} ${month} ${year}`;
}

/** @param {string} time */
export function momentText(time) {
  return `${dayText(time)}, ${time.slice(11, 16)}`;
}

/** @param {number} km2 */
export function areaText(km2) {
  return `${km2.toFixed(km2 < 1 ? 2 : km2 < 100 ? 1 : 0)} km²`;
}

/**
 * The router's messages are written to follow a prefix.
 * @param {string} message
 */
export function sentence(message) {
  return `${message.charAt(0).toUpperCase()}${message.slice(1).replace(/\.$/, "")}.`;
}

/**
 * A message for one who looks at a map, and has no use for OpenStreetMap's ids or for options.
 * @param {string} message
 */
export function plainSentence(message) {
  const plain = message
    .replace(/; the option `\w+` [^;]*$/, "")
    .replace(/\bway -?\d+ \(((?:[^()]|\([^()]*\))*)\)/g, "$1")
    .replace(/(?<=road), way -?\d+/g, "")
    .replace(/\bway -?\d+\b(?! is not a road)/g, "an unnamed road")
    .replace(/\bnode -?\d+, (a [^,]* barrier),/g, "$1")
    .replace(/\bnode -?\d+/g, "a junction")
    .replace(/\b(the (?:start|goal)) -?[\d.]+,-?[\d.]+/g, "$1");
  return sentence(plain);
}
