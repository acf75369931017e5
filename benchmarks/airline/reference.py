"""What a task's listed writes do to db.json. It shares no code with the example, and judges no policy."""

import json
from collections.abc import Iterator
from typing import Any

Row = dict[str, Any]


def expected(data: Row, actions: list[Row]) -> Row:
    """`data`, changed in place by each action that writes."""
    for action in actions:
        if write := WRITES.get(action["name"]):
            write(data, **action["arguments"])
    return data


def differences(before: Row, wanted: Row, got: Row) -> list[str]:
    """Every field must match, but for the ids of new things and the order of a reservation's payments."""
    return list(_differences("", _comparable(before, wanted), _comparable(before, got)))


def _book(data: Row, user_id: str, flights: list[Row], payment_methods: list[Row], **given: Any) -> None:
    code, cabin = f"new-{len(data['reservations'])}", given["cabin"]
    data["users"][user_id]["reservations"].append(code)
    data["reservations"][code] = row = {
        **given,
        "reservation_id": code,
        "user_id": user_id,
        "flights": [_leg(data, flight, cabin) for flight in flights],
        "payment_history": [],
        "created_at": "2024-05-15T15:00:00",
    }
    for payment in payment_methods:
        _pay(data, row, **payment)
    for flight in flights:
        _day(data, flight)["available_seats"][cabin] -= len(given["passengers"])


def _flights(data: Row, reservation_id: str, cabin: str, flights: list[Row], payment_id: str) -> None:
    row = data["reservations"][reservation_id]
    kept = {(leg["flight_number"], leg["date"]): leg for leg in row["flights"] if cabin == row["cabin"]}
    legs = [kept.get((each["flight_number"], each["date"])) or _leg(data, each, cabin) for each in flights]
    rise = sum(leg["price"] for leg in legs) - sum(leg["price"] for leg in row["flights"])
    _pay(data, row, payment_id, rise * len(row["passengers"]))
    row.update(flights=legs, cabin=cabin)


def _bags(data: Row, reservation_id: str, payment_id: str, **counts: int) -> None:
    row = data["reservations"][reservation_id]
    _pay(data, row, payment_id, 50 * max(counts["nonfree_baggages"] - row["nonfree_baggages"], 0))
    row.update(counts)


def _passengers(data: Row, reservation_id: str, passengers: list[Row]) -> None:
    data["reservations"][reservation_id]["passengers"] = passengers


def _cancel(data: Row, reservation_id: str) -> None:
    row = data["reservations"][reservation_id]
    row["payment_history"] += [{**paid, "amount": -paid["amount"]} for paid in row["payment_history"]]
    row["status"] = "cancelled"


def _certificate(data: Row, user_id: str, amount: int) -> None:
    methods = data["users"][user_id]["payment_methods"]
    key = f"new-{len(methods)}"
    methods[key] = {"source": "certificate", "id": key, "amount": amount}


WRITES = {
    "book_reservation": _book,
    "update_reservation_flights": _flights,
    "update_reservation_baggages": _bags,
    "update_reservation_passengers": _passengers,
    "cancel_reservation": _cancel,
    "send_certificate": _certificate,
}


def _day(data: Row, flight: Row) -> Row:
    return data["flights"][flight["flight_number"]]["dates"][flight["date"]]


def _leg(data: Row, flight: Row, cabin: str) -> Row:
    route = {end: data["flights"][flight["flight_number"]][end] for end in ("origin", "destination")}
    return {**route, **flight, "price": _day(data, flight)["prices"][cabin]}


def _pay(data: Row, row: Row, payment_id: str, amount: int) -> None:
    if not amount:
        return
    row["payment_history"].append({"payment_id": payment_id, "amount": amount})
    methods = data["users"][row["user_id"]]["payment_methods"]
    if methods[payment_id]["source"] == "gift_card":
        methods[payment_id]["amount"] -= amount
    elif methods[payment_id]["source"] == "certificate":
        del methods[payment_id]


def _comparable(before: Row, data: Row) -> Row:
    reservations = {
        code: {
            **row,
            "payment_history": sorted((p["payment_id"], p["amount"]) for p in row["payment_history"]),
        }
        for code, row in data["reservations"].items()
    }
    users = {
        key: {
            **user,
            "reservations": [
                code if code in before["reservations"] else "new" for code in user["reservations"]
            ],
            "payment_methods": _renamed(
                user["payment_methods"], before["users"][key]["payment_methods"], "id"
            ),
        }
        for key, user in data["users"].items()
    }
    return {
        **data,
        "users": users,
        "reservations": _renamed(reservations, before["reservations"], "reservation_id"),
    }


def _renamed(rows: Row, old: Row, id_field: str) -> Row:
    """New rows are named by their place in order of content."""
    new = [{**row, id_field: "new"} for key, row in rows.items() if key not in old]
    new.sort(key=lambda row: json.dumps(row, sort_keys=True))
    return {key: row for key, row in rows.items() if key in old} | {
        f"new {n}": r for n, r in enumerate(new, 1)
    }


def _differences(path: str, wanted: Any, got: Any) -> Iterator[str]:
    if wanted == got:
        return
    if isinstance(wanted, dict) and isinstance(got, dict):
        for key in {**wanted, **got}:
            yield from _differences(f"{path}/{key}", wanted.get(key), got.get(key))
    else:
        yield f"{path}: wanted {json.dumps(wanted)}, got {json.dumps(got)}"
