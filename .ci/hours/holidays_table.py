"""Prints crates/routing/profile/holidays.txt, from the dates that the `holidays` package gives."""

import warnings
from collections.abc import Iterator
from datetime import date, timedelta
from importlib.metadata import version

import holidays
from dateutil.easter import EASTER_ORTHODOX, easter

YEARS = range(2025, 2036)
# The countries whose regions route can tell apart, and the borders' codes where they differ.
REGIONAL = {"AU", "BA", "CA", "CH", "DE", "ES", "FR", "GB", "IN", "US"}
CODES = {
    "ES-CN": "IC",
    "IN-CG": "IN-CT",
    "IN-DH": "IN-DN",
    "IN-OD": "IN-OR",
    "IN-TS": "IN-TG",
    "IN-UK": "IN-UT",
}
# Towns whose holidays are not those of their whole region.
TOWNS = {"DE-BY": "Augsburg", "ES-CT": "Barcelona", "AU-QLD": "Brisbane", "CH-ZH": "Stadt Zurich"}
HEAD = f"""\
# Public holidays, complete from {YEARS[0]} to {YEARS[-1]}. Written by .ci/hours/holidays_table.py from the
# dates of the Python package holidays {version("holidays")} (MIT licence, Vacanza Team and contributors).
#
# A row starts with an ISO 3166 code. A region has its country's days and its own. After a code
# with "?" come the days that are holidays in only some places there.
#
# 1225 is 25 December. E+1 is the day after Easter, and O+1 after the Orthodox one. Mon>0525 is
# the first Monday from 25 May on. The days after "2027:" are of that year alone."""

Days = frozenset[date]


def yearly_rules() -> Iterator[tuple[str, Days]]:
    dates = [date(2025, 1, 1) + timedelta(days) for days in range(365)]
    for day in dates:
        yield f"{day:%m%d}", frozenset(day.replace(year=year) for year in YEARS)
    for days in range(-60, 70):
        yield f"E{days:+}", frozenset(easter(year) + timedelta(days) for year in YEARS)
        yield f"O{days:+}", frozenset(easter(y, EASTER_ORTHODOX) + timedelta(days) for y in YEARS)
    for day in dates[:-6]:
        starts = [day.replace(year=year) for year in YEARS]
        for weekday, name in enumerate(["Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun"]):
            found = (start + timedelta((weekday - start.weekday()) % 7) for start in starts)
            yield f"{name}>{day:%m%d}", frozenset(found)


RULES = list(yearly_rules())


def row(code: str, days: Days, inherited: Days = frozenset()) -> str:
    words, left, every = [code], set(days - inherited), days | inherited
    for word, ruled in RULES:
        if ruled <= every and len(ruled & left) > len(YEARS) // 2:
            words.append(word)
            left -= ruled
    for year in sorted({day.year for day in left}):
        words += [f"{year}:", *(f"{day:%m%d}" for day in sorted(left) if day.year == year)]
    return " ".join(words)


def days_of(country: str, region: str | None = None, category: str = "public") -> Days:
    # Swiss cantons list some of the days on which everything closes only as customary.
    categories = [category, "de_facto"] if country == "CH" else [category]
    found = holidays.country_holidays(country, region, YEARS, categories=categories)
    return frozenset(day for day in found if day.year in YEARS)


def rows(country: str, regions: list[str]) -> Iterator[str]:
    national = days_of(country)
    if not national:
        return
    if country not in REGIONAL:
        yield row(country, national)
        local = frozenset[date]().union(*(days_of(country, region) for region in regions))
        if local - national:
            yield row(f"{country}?", local - national)
        return
    overseas = {"AS", "GU", "MP", "PR", "UM", "VI"} if country == "US" else set()
    regions = [name for name in regions if len(name) <= 3 and name not in overseas]
    if country == "FR":
        regions = ["57", "6AE"]
    # Federal holidays bind the roads of every state.
    federal = national if country == "US" else frozenset()
    own = {region: days_of(country, region) | federal for region in regions}
    common = national.intersection(*own.values()) if country == "FR" else None
    common = common or frozenset.intersection(*own.values())
    yield row(country, common)
    for region, days in own.items():
        code = f"{country}-{region}"
        local = days_of(country, TOWNS[code]) - days if code in TOWNS else frozenset()
        if country == "DE":
            catholic = days_of(country, region, "catholic") - days
            local |= catholic
            # The Assumption is a holiday in most of Bavaria.
            days |= catholic if region == "BY" else frozenset()
        name = CODES.get(code, code)
        yield row(name, days, common if name.startswith(country) else frozenset())
        if local:
            yield row(f"{name}?", local)


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    print(HEAD)
    for country, regions in sorted(holidays.list_supported_countries(False).items()):
        if country != "IC":
            for line in rows(country, regions):
                print(line)
