"""A small pile of made-up news, with enough on each subject for facets to form."""

import json
from datetime import date, timedelta

PLACES = [
    ("Berlin", "Germany"),
    ("Munich", "Germany"),
    ("Paris", "France"),
    ("Madrid", "Spain"),
    ("Tokyo", "Japan"),
    ("Beijing", "China"),
    ("Nairobi", "Kenya"),
    ("Toronto", "Canada"),
]
STORIES = [
    (
        "Late goal settles football cup final in {city}",
        "A striker's late goal won the football cup final in {city} on Saturday. The coach praised "
        "his goalkeeper, who saved a penalty in the first half of the match. The club now leads "
        "the league, and {number} fans stayed in the stadium to see the team lift the trophy.",
    ),
    (
        "Shares fall in {city} as interest rates rise",
        "The stock market in {city} fell on Monday after the central bank raised interest rates to "
        "curb inflation. Investors sold shares in banks and exporters, and the index lost {number} "
        "points. Economists expect slower growth and lower company profits.",
    ),
    (
        "Voters in {city} go to the polls",
        "Voters in {city} cast their ballots in a general election on Sunday. The opposition party "
        "led the opinion polls throughout the campaign, and {number} candidates are standing for "
        "parliament. Chancellor Angela Merkel said that the vote was a test for democracy.",
    ),
    (
        "Hospitals in {city} fight flu outbreak",
        "Doctors in {city} treated {number} patients for influenza as the virus spread. The World "
        "Health Organization urged older people to get the vaccine. Nurses said that hospital "
        "wards were full and that the disease had not yet reached its peak.",
    ),
    (
        "Floods force families from their homes in {city}",
        "Heavy rain flooded the streets of {city}, and rescue workers evacuated {number} residents "
        "by boat. The storm brought down power lines and the river burst its banks. Forecasters "
        "warned of more flooding, and the Red Cross opened emergency shelters.",
    ),
    (
        "Court in {city} jails gang for bank robbery",
        "A judge in {city} sent four men to prison for armed robbery after a trial in which the "
        "jury heard {number} pages of evidence. Police arrested the gang last spring. Prosecutors "
        "welcomed the verdict, and defence lawyers said that they would appeal.",
    ),
]


def articles(count=96, start=0):
    """Rows with id, title, text, date, url and section. No two are duplicates."""
    for number in range(start, start + count):
        title, text = STORIES[number % len(STORIES)]
        city, country = PLACES[number // len(STORIES) % len(PLACES)]
        ending = f" The news was followed closely across {country}." if number % 4 == 0 else ""
        yield {
            "id": str(number),
            "title": title.format(city=city),
            "text": text.format(city=city, number=100 + number) + ending,
            "date": str(date(2024, 1, 1) + timedelta(days=number % 700)),
            "url": f"https://news.example/{number}",
            "section": "Home" if number % 3 else "World",
        }


def write(path, rows):
    path.write_text("".join(json.dumps(row) + "\n" for row in rows), encoding="utf-8")
    return path
