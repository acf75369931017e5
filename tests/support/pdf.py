"""Small PDF files, written from drawing commands."""

from pypdf import PdfWriter
from pypdf.generic import ArrayObject, DecodedStreamObject, DictionaryObject, NameObject

PICTURE = b"q 500 0 0 700 0 0 cm BI /W 1 /H 1 /CS /G /BPC 8 ID \x80 EI Q"


def text(words, height, size=11, font="Plain", left=72):
    data = words.encode("utf-16-be" if font == "Korean" else "cp1252")
    return f"BT /{font} {size} Tf {left} {height} Td <{data.hex()}> Tj ET".encode()


def write_pdf(path, *pages, password=None):
    korean = _table(Subtype="/CIDFontType0", BaseFont="/HYSMyeongJo-Medium")
    fonts = _table(
        Plain=_table(Subtype="/Type1", BaseFont="/Helvetica"),
        Bold=_table(Subtype="/Type1", BaseFont="/Helvetica-Bold"),
        Korean=_table(Subtype="/Type0", Encoding="/UniKS-UCS2-H", DescendantFonts=ArrayObject([korean])),
    )
    writer = PdfWriter()
    for commands in pages:
        page, stream = writer.add_blank_page(612, 792), DecodedStreamObject()
        stream.set_data(b"\n".join(commands))
        page[NameObject("/Resources")] = _table(Font=fonts)
        page.replace_contents(stream)
    if password is not None:
        writer.encrypt(password, "owner", algorithm="AES-256")
    writer.write(path)


def _table(**entries):
    return DictionaryObject(
        {
            NameObject(f"/{key}"): NameObject(value) if isinstance(value, str) else value
            for key, value in entries.items()
        }
    )
