"""Looking things up in the shop."""

from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache
from typing import Any, Literal, NamedTuple

import sqlalchemy as sa

from . import tables
from .menu import Condition, Unit
from .names import key, spellings
from .sheet_rows import Ingredient, RecipeRow

Row = tuple[Any, ...]
"""A product as stored. A quote weighs thousands, and the garbage collector ignores plain tuples."""


class Product(NamedTuple):
    id: str
    name: str
    name_en: str | None
    ingredient: str
    size: float
    unit: Unit
    price: int
    stock: int
    tags: frozenset[Condition]


def find_ingredients(connection: sa.Connection, wanted: Iterable[str]) -> dict[str, Ingredient]:
    """The ingredient that each name means. A name that the shop does not know is absent."""
    tries = {name: spellings(name) for name in wanted}
    query = (
        sa.select(tables.names.c.key, tables.ingredients.c.body)
        .join(tables.ingredients, tables.ingredients.c.name == tables.names.c.name)
        .where(tables.names.c.kind == "ingredient", tables.names.c.key.in_(set().union(*tries.values())))
    )
    known = {row.key: Ingredient(**row.body) for row in connection.execute(query)}
    return {name: known[each] for name, keys in tries.items() for each in reversed(keys) if each in known}


def find_recipe(connection: sa.Connection, dish: str) -> list[RecipeRow]:
    query = (
        sa.select(tables.recipes.c.body)
        .join(tables.names, tables.recipes.c.name == tables.names.c.name)
        .where(tables.names.c.kind == "dish", tables.names.c.key == key(dish))
    )
    return [RecipeRow(**row) for row in connection.scalar(query) or ()]


def vocabulary(connection: sa.Connection, kind: Literal["dish", "ingredient"]) -> tuple[tuple[str, str], ...]:
    """Every spelling that the shop lists, with the name that it stands for."""
    query = sa.select(tables.names).filter_by(kind=kind).order_by(tables.names.c.key)
    return tuple((row.spelling, row.name) for row in connection.execute(query))


def dishes(connection: sa.Connection) -> dict[str, str]:
    """Each recipe's name with its English name, in the shop's order."""
    firsts = (recipe[0] for recipe in bodies(connection, tables.recipes))
    return {row["dish"]: row["dish_en"] or row["dish"] for row in firsts}


def diets(connection: sa.Connection, most: int) -> tuple[tuple[str, str], ...]:
    """The first recipes, each with the conditions that some product meets for each of its ingredients."""
    query = sa.select(tables.recipes.c.body).order_by(tables.recipes.c.position).limit(most)
    recipes = {rows[0]["dish"]: {row["ingredient"] for row in rows} for rows in connection.scalars(query)}
    products, met = tables.products.c, defaultdict[str, set[Condition]](set)
    sold = sa.select(products.ingredient, products.tags).distinct()
    for name, tagged in connection.execute(
        sold.where(products.ingredient.in_(set().union(*recipes.values())))
    ):
        met[name] |= tags(tagged)
    return tuple(
        (dish, " ".join(sorted(set(Condition).intersection(*(met[name] for name in names if name in met)))))
        for dish, names in recipes.items()
    )


def ingredients(connection: sa.Connection) -> list[Ingredient]:
    return [Ingredient(**body) for body in bodies(connection, tables.ingredients)]


def bodies(connection: sa.Connection, table: sa.Table) -> Iterable[Any]:
    return connection.scalars(sa.select(table.c.body).order_by(table.c.position))


def rows(connection: sa.Connection, *where: sa.ColumnElement[bool]) -> list[Row]:
    query = sa.select(*tables.products.c[Product._fields]).where(*where).order_by(tables.products.c.id)
    return list(map(tuple, connection.execute(query).all()))


def product(row: Row) -> Product:
    id, name, name_en, ingredient, size, unit, price, stock, tagged = row
    return Product(id, name, name_en, ingredient, size, Unit(unit), price, stock, tags(tagged))


@lru_cache(maxsize=2 ** len(Condition))
def tags(text: str) -> frozenset[Condition]:
    return frozenset(map(Condition, text.split()))
