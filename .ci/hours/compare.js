// Compares route's reading of conditions of time with that of opening_hours.js, in Heidelberg, on
// every distinct value in some maps and on generated ones.
// Usage: TZ=Europe/Berlin node compare.js HOURS_EXAMPLE MAP...
import { execFileSync } from "node:child_process";
import OpeningHours from "opening_hours";

const [program, ...maps] = process.argv.slice(2);
const place = { lat: "49.25", lon: "8.75", address: { country_code: "de", state: "Baden-Württemberg" } };
const MINUTE = 60_000;
const DAY = 1440 * MINUTE;

let seed = 1;
/** @type {(count: number) => number} */
const below = (count) => (seed = (seed * 48271) % 2147483647) % count;
/** @type {<T>(items: T[]) => T} */
const pick = (items) => items[below(items.length)];
/** @type {(count: number, make: () => string) => string[]} */
const several = (count, make) => Array.from({ length: 1 + below(count) }, make);

/** One whole week, the days round some holidays, and moments spread over two years. */
function moments() {
  /** @type {(day: string, days: number, step: number) => number[]} */
  const run = (day, days, step) =>
    Array.from({ length: (days * 1440) / step }, (_, n) => Date.parse(`${day}T00:07`) + n * step * MINUTE);
  const spread = Array.from({ length: 120 }, () => Date.parse("2026-01-01") + below(730) * DAY + below(1440) * MINUTE);
  return [...run("2026-07-06", 7, 70), ...run("2026-12-24", 3, 240), ...run("2027-01-05", 3, 240), ...spread];
}

/** @returns {string[]} Opening hours, and the conditions in conditional tags. */
function mapped() {
  const values = maps.flatMap((map) => {
    const counts = execFileSync("osmium", ["tags-count", map, "opening_hours=*", "*:conditional=*"], { encoding: "utf8" });
    return [...counts.matchAll(/^\d+\t"(.*?)"\t"(.*)"$/gm)].flatMap(([, key, quoted]) => {
      const value = quoted.replaceAll('""', '"');
      return key === "opening_hours" ? [value] : [...value.matchAll(/@ *(?:\(([^@]*)\)|([^@;]*))/g)].map((m) => m[1] ?? m[2]);
    });
  });
  return [...new Set(values)].filter((value) => value.trim());
}

function generated() {
  const days = ["Mo", "Tu", "We", "Th", "Fr", "Sa", "Su"];
  const months = ["Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"];
  const clock = () => `${String(below(24)).padStart(2, "0")}:${pick(["00", "30"])}`;
  const date = (among = months) => `${pick(among)} ${10 + below(18)}`;
  const [dash, comma] = [() => pick(["-", "-", " - "]), () => pick([",", ", "])];
  const dates = [
    () => pick(months),
    () => pick(months.slice(0, 6)) + dash() + pick(months.slice(6)),
    () => pick(months.slice(6)) + dash() + pick(months.slice(0, 6)),
    () => date(months.slice(0, 6)) + dash() + date(months.slice(6)),
    () => date(months.slice(6)) + dash() + date(months.slice(0, 6)),
    () => `2026 ${date()}${dash()}2027 ${date()}`,
    () => `2026 ${pick(months)}${dash()}2027 ${pick(months)}`,
    () => pick(["2026", "2027", "Dec 24-26", "week 20-35", "week 02-52/2", "Mar Su[-1]-Oct Su[-1]", "easter-Oct 31"]),
  ];
  const weekday = () => pick([pick(days), pick(days), pick(days) + dash() + pick(days), "PH", `${pick(days)}[${pick([1, 2, -1])}]`]);
  const span = () => (below(12) ? clock() + dash() + clock() : pick(["sunrise-sunset", "sunset-sunrise", "00:00-24:00"]));
  const rule = () => {
    const parts = [below(4) ? "" : pick(dates)(), below(5) ? several(2, weekday).join(comma()) : ""];
    const ending = below(5) ? several(2, span).join(comma()) + pick(["", "", "", "", " off", " open", " unknown", ' "ask"']) : "off";
    return [...parts, parts.join("") || ending !== "off" ? ending : span()].filter(Boolean).join(" ");
  };
  return Array.from({ length: 1000 }, () => several(3, rule).reduce((all, next) => all + pick(["; ", ";", "; ", ", "]) + next));
}

/**
 * The reference, with the two deliberate differences that docs/reference/countries-and-dates.md lists.
 * @param {string} value
 */
function reference(value) {
  const read = (/** @type {string} */ text) => new OpeningHours(text, /** @type {any} */ (place));
  const [rules, tokens] = /** @type {[[[number, number, string], string][][], any[]]} */ (
    /** @type {unknown} */ (read(value).prettifyValue(/** @type {any} */ ({ get_internals: true })))
  );
  /** @type {(index: number, ...kinds: string[]) => string} */
  const part = (index, ...kinds) => rules[index].filter(([[, , kind]]) => kinds.includes(kind)).map(([, text]) => text).join(" ");
  const days = (/** @type {number} */ index) => part(index, "year", "month", "week", "weekday", "holiday");
  const hasTimes = (/** @type {number} */ index) => part(index, "time", "24/7") !== "";
  const repeats = (/** @type {string[]} */ kinds) => kinds.indexOf("time") !== kinds.lastIndexOf("time");
  if (rules.some((rule) => repeats(rule.map(([[, , kind]]) => kind)))) throw new Error("the reference guesses at a missing separator");
  const text = rules.map((rule, index) => {
    const isAdditional = index > 0 && tokens[index][0][0][1] === "rule separator";
    const keeps = index > 0 && days(index) === days(index - 1) && hasTimes(index) && hasTimes(index - 1);
    const separator = index === 0 ? "" : tokens[index][1] ? " || " : isAdditional || keeps ? ", " : "; ";
    return separator + rule.map(([, text]) => text).join(" ") + (part(index, "state", "comment") ? "" : " open");
  });
  const onlyCloses = rules.every((_, index) => /^(off|closed)$/.test(part(index, "state")));
  return read((onlyCloses ? "24/7; " : "") + text.join(""));
}

/** @type {(hours: OpeningHours, time: number) => string} */
const letter = (hours, time) => ({ open: "1", unknown: "?" })[String(hours.getStateString(new Date(time), true))] ?? "0";

/**
 * @param {string} name
 * @param {string[]} values
 * @param {number} mostUnread The share of values that only the reference may read.
 */
function compare(name, values, mostUnread) {
  const times = moments();
  const input = [times.map((time) => time / 1000).join(" "), ...values].join("\n");
  const lines = execFileSync(program, [place.lat, place.lon], { input, encoding: "utf8", maxBuffer: 1 << 28 }).split("\n");
  const counts = { same: 0, different: 0, unread: 0, notComparable: 0 };
  values.forEach((value, index) => {
    let hours, theirs;
    try {
      const found = (hours = reference(value));
      theirs = times.map((time) => letter(found, time));
    } catch {
      return counts.notComparable++;
    }
    // The reference knows school holidays.
    if (value.includes("SH")) return counts.notComparable++;
    const ours = lines[index] || "?".repeat(times.length);
    // The two work out the sun's times by different formulas.
    const slack = /sun|dawn|dusk/.test(value) ? [-5, 5] : [];
    const wrong = times.find((time, at) => ours[at] !== theirs[at] && slack.every((by) => ours[at] !== letter(hours, time + by * MINUTE)));
    if (wrong === undefined) return counts.same++;
    console.log(lines[index] ? `differs at ${new Date(wrong).toString().slice(0, 21)} (${ours[times.indexOf(wrong)]}):` : "unread:", value);
    return lines[index] ? counts.different++ : counts.unread++;
  });
  console.log(name, counts);
  if (counts.different > 0 || counts.unread > mostUnread * values.length || counts.same < 0.85 * values.length) process.exitCode = 1;
}

compare("mapped", mapped(), 0.01);
compare("generated", generated(), 0);
