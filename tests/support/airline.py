"""An invented airline with three airports, in the format of τ²-bench's db.json."""

import json

FARES = {"basic_economy": 50, "economy": 100, "business": 300}
ROUTES = {
    "F1": ("AAA", "BBB", "08:00:00", "10:00:00"),
    "F2": ("BBB", "AAA", "12:00:00", "14:00:00"),
    "F3": ("AAA", "CCC", "22:00:00", "00:30:00+1"),
    "F4": ("CCC", "BBB", "06:00:00", "07:00:00"),
}
PAST = {"13": "cancelled", "14": "landed", "15": "delayed"}
ANN = {"first_name": "Ann", "last_name": "Lee", "dob": "1980-01-02"}
BO = {"first_name": "Bo", "last_name": "Lee", "dob": "1982-03-04"}


def _flight(number, origin, destination, departs, arrives):
    sale = {"status": "available", "prices": FARES, "available_seats": dict.fromkeys(FARES, 9)}
    days = {day: {"status": status} for day, status in PAST.items()} | dict.fromkeys(("20", "21", "22"), sale)
    days["23"] = sale | {"available_seats": dict.fromkeys(FARES, 1)}
    return {
        "flight_number": number,
        "origin": origin,
        "destination": destination,
        "scheduled_departure_time_est": departs,
        "scheduled_arrival_time_est": arrives,
        "dates": {f"2024-05-{day}": state for day, state in days.items()},
    }


def _reservation(code, cabin="economy", out="20", user="ann_lee_0001", **more):
    legs = [
        {"flight_number": n, "origin": ROUTES[n][0], "destination": ROUTES[n][1], "date": day, "price": 80}
        for n, day in (("F1", f"2024-05-{out}"), ("F2", "2024-05-22"))
    ]
    return {
        "reservation_id": code,
        "user_id": user,
        "origin": "AAA",
        "destination": "BBB",
        "flight_type": "round_trip",
        "cabin": cabin,
        "flights": legs,
        "passengers": [ANN, BO],
        "payment_history": [{"payment_id": "card_1", "amount": 320}],
        "created_at": "2024-05-01T09:00:00",
        "total_baggages": 1,
        "nonfree_baggages": 0,
        "insurance": "no",
        **more,
    }


RESERVATIONS = [
    _reservation("PLAIN"),
    _reservation("BASIC", "basic_economy", total_baggages=0),
    _reservation("SUITE", "business"),
    _reservation("COVER", insurance="yes"),
    _reservation("FRESH", created_at="2024-05-14T15:00:00"),
    _reservation("STALE", created_at="2024-05-14T14:59:00"),
    _reservation("FLOWN", "business", out="14"),
    _reservation("AXED", out="13", insurance="yes"),
    _reservation("DROPPED", out="13"),
    _reservation("LATE", "business", out="15"),
    _reservation("OTHER", "business", user="bo_lee_0002"),
]
METHODS = [
    *({"source": "credit_card", "id": f"card_{n}", "brand": "visa", "last_four": f"111{n}"} for n in (1, 2)),
    *({"source": "gift_card", "id": f"gift_{n}", "amount": 30} for n in (1, 2, 3, 4)),
    *({"source": "certificate", "id": f"cert_{n}", "amount": 150} for n in (1, 2)),
]


def _user(key, person):
    return {
        "user_id": key,
        "name": {name: person[name] for name in ("first_name", "last_name")},
        "email": "lee@example.com",
        "dob": person["dob"],
        "membership": "regular",
        "saved_passengers": [BO],
        "payment_methods": {method["id"]: method for method in METHODS},
        "reservations": [row["reservation_id"] for row in RESERVATIONS if row["user_id"] == key],
    }


def write_data(folder):
    data = {
        "flights": {number: _flight(number, *route) for number, route in ROUTES.items()},
        "users": {key: _user(key, person) for key, person in (("ann_lee_0001", ANN), ("bo_lee_0002", BO))},
        "reservations": {row["reservation_id"]: row for row in RESERVATIONS},
    }
    (folder / "db.json").write_text(json.dumps(data), encoding="utf-8")
    return folder
