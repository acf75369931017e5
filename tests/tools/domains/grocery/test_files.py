import pytest
from handrail.tools import Database
from handrail.tools.domains.grocery import files
from handrail.tools.domains.grocery.quoting import make_quote

PRODUCTS = 'ID,Name,Ingredient,Size,Price,Stock,Tags\nT1,=알토란,토란,1.5kg,"1,200원",3,"Not spicy, vegan"\n'
RECIPES = "dish,servings,ingredient,amount\n토란국,2,토란,1kg\n"


@pytest.fixture
def shop(home):
    db = Database(home)
    files.prepare(db)
    yield db
    db.close()


def exported(shop, folder):
    files.export(shop, folder)
    return {file.name: file.read_bytes() for file in folder.iterdir()}


def save(folder, encoding="utf-8", **sheets):
    for name, text in sheets.items():
        (folder / f"{name}.csv").write_text(text, encoding=encoding)


def test_an_export_imports_back_unchanged(shop, tmp_path):
    first = exported(shop, tmp_path / "a")
    assert files.load(shop, tmp_path / "a").keys() == {"ingredients", "products", "recipes"}
    assert exported(shop, tmp_path / "b") == first


def test_a_shops_own_spreadsheet_is_what_gets_quoted(shop, tmp_path):
    save(tmp_path, "cp949", products=PRODUCTS, recipes=RECIPES)
    assert files.load(shop, tmp_path, encoding="cp949")["products"] == 1
    files.prepare(shop)
    with shop.read() as connection:
        made = make_quote.function(connection, "토란국", 4, children=True)
    assert [(line.name, line.quantity, line.subtotal) for line in made.lines] == [("=알토란", 2, 2400)]


@pytest.mark.parametrize(
    ("products", "recipes", "message"),
    [
        (PRODUCTS.replace("1.5kg", "1,5kg"), RECIPES, "products.csv, line 2"),
        (PRODUCTS.replace("1.5kg", "1.500g"), RECIPES, "column size.*thousands"),
        (PRODUCTS.replace("1.5kg", "500"), RECIPES, "column size.*a unit"),
        (PRODUCTS.replace("vegan", "mild"), RECIPES, "column tags.*not_spicy"),
        (PRODUCTS + "T1,b,토란,1kg,5,5,\n", RECIPES, "line 3, column id"),
        (PRODUCTS, RECIPES + "토란국,2,김치,1L\n", "recipes.csv, line 3: 김치 is measured in g"),
        (PRODUCTS, RECIPES + "토란국,2,토란,1g\n", "line 3.*twice"),
        (PRODUCTS.partition("\n")[0], RECIPES, "no rows"),
    ],
)
def test_one_bad_row_is_named_and_changes_nothing(shop, tmp_path, products, recipes, message):
    before = exported(shop, tmp_path / "a")
    save(tmp_path, products=products, recipes=recipes)
    with pytest.raises(ValueError, match=message):
        files.load(shop, tmp_path)
    assert exported(shop, tmp_path / "b") == before


def test_a_short_sheet_replaces_the_sample_but_a_shops_own_rows_only_on_request(shop, tmp_path):
    more = "".join(f"T{n},b,토란,1kg,5,5,\n" for n in (2, 3))
    save(tmp_path, products=PRODUCTS + more, recipes=RECIPES, ingredients="name,unit\n토란,g\n")
    files.load(shop, tmp_path)
    before = exported(shop, tmp_path / "a")
    save(tmp_path, products=PRODUCTS)
    with pytest.raises(ValueError, match=r"would leave 1 of the 3 .* --replace"):
        files.load(shop, tmp_path / "products.csv")
    assert exported(shop, tmp_path / "b") == before
    assert files.load(shop, tmp_path / "products.csv", replace=True)["products removed"] == 2
