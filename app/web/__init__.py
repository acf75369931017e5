"""The chat and its widget, the operator's desk and the replay page: static files that call the HTTP API."""

from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from string import Template

from fastapi import APIRouter, FastAPI, HTTPException, Request
from fastapi.responses import FileResponse, HTMLResponse, JSONResponse

from ...graphs.definition.wording import in_language
from ...graphs.reading.phrasebook import locale_of
from ...prompts.languages import translated
from ...prompts.loader import LANGUAGES, Texts, folder, load_versions

STATIC = Path(__file__).with_name("static")
# Stated here because Windows' registry can map .js to a type that browsers refuse for a module.
TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}
FILES = {file.name: file for file in STATIC.iterdir() if file.suffix in TYPES}
PAGE = Template(Path(__file__).with_name("page.html").read_text("utf-8"))
WORDS = [*load_versions(folder("web")).values()][-1]
POLICY = (
    "default-src 'none'",
    "script-src 'self'",
    "style-src 'self'",
    "img-src 'self'",
    "connect-src 'self'",
    "base-uri 'none'",
    "form-action 'none'",
    # With these two, the browser itself refuses to turn any string into markup.
    "require-trusted-types-for 'script'",
    "trusted-types 'none'",
)

router = APIRouter(include_in_schema=False)


def mount(
    app: FastAPI, sites: Sequence[str] = (), languages: Mapping[str, Sequence[str]] | None = None
) -> None:
    """Serve the pages, which hold no data and so need no token.

    `sites` may show the widget, and `languages` are those that each assistant speaks.
    """
    app.state.sites, app.state.languages = sites, languages or {}
    app.include_router(router)


@router.get("/")
async def chat() -> HTMLResponse:
    return _page("chat.css", "chat-page.js")


@router.get("/desk")
async def desk() -> HTMLResponse:
    return _page("desk.css", "desk.js")


@router.get("/replay")
async def replay() -> HTMLResponse:
    return _page("replay.css", "replay.js")


@router.get("/widget")
async def widget(request: Request) -> HTMLResponse:
    return _page("chat.css", "widget-frame.js", framed_by=request.app.state.sites)


@router.get("/web/words.json")
async def interface_text(request: Request, assistant: str | None = None) -> JSONResponse:
    """The chat gives `assistant`, empty for all, and gets their languages. Staff get English and Korean."""
    served = {} if assistant is None else request.app.state.languages
    spoken = served.get(assistant) or [tag for tags in served.values() for tag in tags] or LANGUAGES
    return JSONResponse(_words_in(tuple(dict.fromkeys(spoken))))


@cache
def _words_in(tags: tuple[str, ...]) -> Texts:
    words = translated(WORDS, "web", list(tags))
    words = {name: {tag: in_language(forms, tag) for tag in tags} for name, forms in words.items()}
    return words | {"common.language": {tag: locale_of(tag).display_name or tag for tag in tags}}


@router.get("/web/{name}")
async def asset(name: str) -> FileResponse:
    if (file := FILES.get(name)) is None:
        raise HTTPException(404, "There is no such file.")
    return FileResponse(file, headers=_headers(), media_type=TYPES[file.suffix])


def _page(style: str, script: str, framed_by: Sequence[str] = ()) -> HTMLResponse:
    return HTMLResponse(PAGE.substitute(style=style, script=script), headers=_headers(framed_by))


def _headers(framed_by: Sequence[str] = ()) -> dict[str, str]:
    ancestors = " ".join(framed_by) or "'none'"
    policy = "; ".join((*POLICY, f"frame-ancestors {ancestors}"))
    return {"Content-Security-Policy": policy, "Referrer-Policy": "no-referrer"}
