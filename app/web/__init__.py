"""The chat, the operator's desk and the replay page: static files that call the HTTP API."""

from functools import cache
from pathlib import Path

from fastapi import APIRouter, FastAPI, HTTPException
from fastapi.responses import FileResponse, JSONResponse

from ...prompts.loader import Texts, folder, load_versions

STATIC = Path(__file__).with_name("static")
# Stated here because Windows' registry can map .js to a type that browsers refuse for a module.
TYPES = {".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}
POLICY = (
    "default-src 'none'",
    "script-src 'self'",
    "style-src 'self'",
    "img-src 'self'",
    "connect-src 'self'",
    "base-uri 'none'",
    "form-action 'none'",
    "frame-ancestors 'none'",
    # With these two, the browser itself refuses to turn any string into markup.
    "require-trusted-types-for 'script'",
    "trusted-types 'none'",
)
HEADERS = {"Content-Security-Policy": "; ".join(POLICY), "Referrer-Policy": "no-referrer"}

router = APIRouter(include_in_schema=False)


def mount(app: FastAPI) -> None:
    """Serve the pages at /, /desk and /replay. They hold no data, so they need no token."""
    app.include_router(router)


@router.get("/")
async def chat_page() -> FileResponse:
    return await asset("chat.html")


@router.get("/desk")
async def desk_page() -> FileResponse:
    return await asset("desk.html")


@router.get("/replay")
async def replay_page() -> FileResponse:
    return await asset("replay.html")


@router.get("/web/words.json")
async def interface_text() -> JSONResponse:
    return JSONResponse(_words())


@router.get("/web/{name}")
async def asset(name: str) -> FileResponse:
    if (file := _files().get(name)) is None:
        raise HTTPException(404, "There is no such file.")
    return FileResponse(file, headers=HEADERS, media_type=TYPES[file.suffix])


@cache
def _files() -> dict[str, Path]:
    return {file.name: file for file in STATIC.iterdir() if file.suffix in TYPES}


@cache
def _words() -> Texts:
    return [*load_versions(folder("web")).values()][-1]
