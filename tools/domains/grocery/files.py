"""Importing and exporting the catalogue. Each file is the whole of its table."""

from functools import cache
from itertools import product
from pathlib import Path
from typing import Any

import sqlalchemy as sa

from ... import Database, one_at_a_time
from ...sheets import Placed, Progress, check_loss, read_sheets, write_sheet
from . import catalogue, tables
from .menu import MAX_INGREDIENTS, Condition, Frozen
from .names import key, without_heads
from .sheet_rows import Ingredient, Measure, ProductRow, RecipeRow

MIGRATIONS = Path(__file__).parent / "migrations"
SHEETS: dict[str, type[Frozen]] = {"ingredients": Ingredient, "products": ProductRow, "recipes": RecipeRow}
BATCH = 2000

Spellings = dict[str, dict[str, str]]
"""Rows of the names table, by key."""


def prepare(db: Database) -> None:
    db.migrate("grocery", MIGRATIONS)
    seed(db)


def seed(db: Database, _now: object = None) -> None:
    """Stock a new shop with the sample catalogue."""
    with db.write() as connection:
        one_at_a_time(connection)
        if connection.scalar(sa.select(tables.ingredients.c.name).limit(1)) is None:
            _replace(connection, _sample(), None)


@cache
def _sample() -> dict[str, Placed]:
    return read_sheets(Path(__file__).parent / "data", SHEETS)


def load(
    db: Database,
    path: Path,
    *,
    encoding: str = "utf-8-sig",
    progress: Progress | None = None,
    replace: bool = False,
) -> dict[str, int]:
    """Replace the tables whose files are at `path`, a folder or one file. On any error nothing changes."""
    given = read_sheets(path, SHEETS, encoding)
    prepare(db)
    with db.write() as connection:
        one_at_a_time(connection)
        for sheet, rows in () if replace else given.items():
            stored = [row for row in _stored(connection, sheet) if not _is_implied(row)]
            check_loss(sheet, rows, stored, _sample()[sheet])
        return _replace(connection, given, progress)


def export(db: Database, folder: Path) -> dict[str, int]:
    prepare(db)
    with db.write() as connection:
        one_at_a_time(connection)
        stored = {sheet: _stored(connection, sheet) for sheet in SHEETS}
    for sheet, rows in stored.items():
        write_sheet(folder / f"{sheet}.csv", SHEETS[sheet], rows)
    return _counts(stored)


def _is_implied(row: Any) -> bool:
    """Whether it is an ingredient that a product or a recipe would bring back as it is."""
    return isinstance(row, Ingredient) and row == Ingredient(name=row.name, unit=row.unit)


def _counts(sheets: dict[str, list[Any]]) -> dict[str, int]:
    return {
        sheet: len({row.dish for row in rows} if sheet == "recipes" else rows)
        for sheet, rows in sheets.items()
    }


def _stored(connection: sa.Connection, sheet: str) -> list[Any]:
    if sheet == "products":
        return [_product_row(catalogue.product(row)) for row in catalogue.rows(connection)]
    if sheet == "ingredients":
        return catalogue.ingredients(connection)
    return [RecipeRow(**row) for body in catalogue.bodies(connection, tables.recipes) for row in body]


def _product_row(stored: catalogue.Product) -> ProductRow:
    size, tags = Measure(stored.size, stored.unit), [tag for tag in Condition if tag in stored.tags]
    fields = {name: getattr(stored, name) for name in ProductRow.model_fields}
    return ProductRow.model_validate(fields | {"size": size, "tags": tags})


def _replace(
    connection: sa.Connection, given: dict[str, Placed], progress: Progress | None
) -> dict[str, int]:
    # The sheets that stay are checked too, since a new ingredients.csv can change a unit under them.
    sheets = {
        sheet: given.get(sheet)
        or [(f"The shop's current {sheet}", row) for row in _stored(connection, sheet)]
        for sheet in SHEETS
    }
    glossary = _Glossary(sheets["ingredients"])
    products = _products(sheets["products"], glossary, kept="products" not in given)
    recipes, dish_names = _recipes(sheets["recipes"], glossary)
    ingredients = {name: row.model_dump(mode="json") for name, row in glossary.rows.items()}
    contents = {
        tables.ingredients: _documents(ingredients),
        tables.recipes: _documents(recipes),
        tables.names: [*glossary.names.values(), *dish_names],
    }
    counts = _counts({sheet: [row for _, row in rows] for sheet, rows in given.items()})
    if "products" in given:
        contents[tables.products] = products
        if gone := set(connection.scalars(sa.select(tables.products.c.id))) - {row["id"] for row in products}:
            counts["products removed"] = len(gone)
    done, total = 0, sum(map(len, contents.values()))
    for table, rows in contents.items():
        connection.execute(table.delete())
        for start in range(0, len(rows), BATCH):
            batch = rows[start : start + BATCH]
            connection.execute(table.insert(), batch)
            done += len(batch)
            if progress:
                progress(done, total)
    return counts


def _documents(bodies: dict[str, Any]) -> list[dict[str, Any]]:
    return [{"name": name, "position": i, "body": body} for i, (name, body) in enumerate(bodies.items())]


def _register(names: Spellings, where: str, kind: str, name: str, *others: str | None) -> None:
    for spelling in filter(None, (name, *others)):
        new = {"kind": kind, "key": key(spelling), "spelling": spelling, "name": name}
        entry = names.setdefault(new["key"], new)
        if entry["name"] != name:
            raise ValueError(f"{where}: {spelling!r} already names the {kind} {entry['name']!r}. Keep one.")


class _Glossary:
    """The ingredients, growing by any that only a product or a recipe names."""

    def __init__(self, rows: Placed) -> None:
        self.rows: dict[str, Ingredient] = {}
        self.names: Spellings = {}
        for where, row in rows:
            if row.name in self.rows:
                raise ValueError(f"{where}, column name: {row.name!r} appears twice. Keep one.")
            self._add(where, row)
        for short, name in without_heads({row.name: row.name_en or "" for _, row in rows}).items():
            if key(short) not in self.names:
                _register(self.names, "", "ingredient", name, short)
        for (where, row), column in product(rows, ("substitutes", "made_from")):
            if unknown := [name for name in getattr(row, column) if key(name) not in self.names]:
                raise ValueError(f"{where}, column {column}: {unknown[0]!r} is not an ingredient. Add it.")

    def _add(self, where: str, row: Ingredient) -> None:
        _register(self.names, where, "ingredient", *row.spellings)
        self.rows[row.name] = row

    def resolve(self, where: str, name: str, measure: Measure) -> str:
        if key(name) not in self.names:
            self._add(where, Ingredient(name=name, unit=measure.unit))
        ingredient = self.rows[self.names[key(name)]["name"]]
        if ingredient.convert(*measure) is None:
            raise ValueError(
                f"{where}: {name} is measured in {ingredient.unit}, so {measure} does not fit. Change the "
                "unit, or give its grams_per_piece or grams_per_ml in ingredients.csv."
            )
        return ingredient.name


def _products(rows: Placed, glossary: _Glossary, *, kept: bool) -> list[dict[str, Any]]:
    products = []
    for where, row in rows:
        if {Condition.SPICY, Condition.NOT_SPICY} <= set(row.tags):
            raise ValueError(f"{where}, column tags: a product cannot be both spicy and not_spicy.")
        ingredient = glossary.resolve(where, row.ingredient, row.size)
        if kept and ingredient != row.ingredient:
            raise ValueError(f"{where} use {row.ingredient!r}. To rename it, import products.csv as well.")
        size = {"size": row.size.amount, "unit": row.size.unit.value}
        products.append(row.model_dump() | size | {"ingredient": ingredient, "tags": " ".join(row.tags)})
    # Stored side by side, one ingredient's products are read in a few pages.
    return sorted(products, key=lambda row: (row["ingredient"], row["id"]))


def _recipes(rows: Placed, glossary: _Glossary) -> tuple[dict[str, list[Any]], list[dict[str, str]]]:
    recipes: dict[str, list[Any]] = {}
    names: Spellings = {}
    for where, row in rows:
        _register(names, where, "dish", row.dish, row.dish_en, *row.aliases)
        glossary.resolve(where, row.ingredient, row.amount)
        recipe = recipes.setdefault(row.dish, [])
        if any(key(row.ingredient) == key(other["ingredient"]) for other in recipe):
            raise ValueError(
                f"{where}: {row.dish} lists {row.ingredient} twice. Add the amounts up in one row."
            )
        if len(recipe) == MAX_INGREDIENTS:
            raise ValueError(f"{where}: {row.dish} has more than {MAX_INGREDIENTS} ingredients.")
        recipe.append(row.model_dump(mode="json"))
    return recipes, list(names.values())
