"""A shop's own service, which knows nothing of Handrail: uvicorn examples.shop.backend:app --port 8100"""

from datetime import date
from typing import Annotated, Literal

from fastapi import Depends, FastAPI, Header, HTTPException, Query
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer
from pydantic import BaseModel, Field


class Order(BaseModel):
    id: int
    item: str
    total: float
    placed: date
    status: Literal["shipped", "delivered", "refunded"] = "delivered"


class Page(BaseModel):
    items: list[Order]
    next_cursor: str | None


class Refund(BaseModel):
    reason: Literal["damaged", "late", "unwanted"] = Field(description="Why the customer wants a refund")


def signed_in(bearer: Annotated[HTTPAuthorizationCredentials, Depends(HTTPBearer())]) -> None:
    if bearer.credentials != "demo-token":
        raise HTTPException(401)


def create_app() -> FastAPI:
    app = FastAPI(title="Shop", dependencies=[Depends(signed_in)])
    app.state.refunds = refunds = dict[str, Order]()
    orders = {
        "demo": [
            Order(id=1001, item="Kettle", total=35, placed=date(2026, 11, 3), status="refunded"),
            Order(id=1002, item="Wool blanket", total=80, placed=date(2026, 11, 20)),
            Order(id=1003, item="Desk lamp", total=42.5, placed=date(2026, 12, 9)),
            Order(id=1004, item="Teapot", total=28, placed=date(2026, 12, 28), status="shipped"),
        ],
        "other": [Order(id=2001, item="Armchair", total=640, placed=date(2026, 12, 1))],
    }

    @app.get("/orders")
    def list_orders(
        x_user_id: Annotated[str, Header()], cursor: int = 0, limit: Annotated[int, Query(ge=1, le=2)] = 2
    ) -> Page:
        """List the customer's orders."""
        own, end = orders.get(x_user_id, []), cursor + limit
        return Page(items=own[cursor:end], next_cursor=str(end) if end < len(own) else None)

    @app.post("/orders/{order_id}/refund")
    def refund_order(
        order_id: int,
        refund: Refund,
        x_user_id: Annotated[str, Header()],
        idempotency_key: Annotated[str, Header()],
    ) -> Order:
        """Refund an order in full."""
        order = next((order for order in orders.get(x_user_id, []) if order.id == order_id), None)
        if order is None:
            raise HTTPException(404)
        if idempotency_key not in refunds:
            if order.status != "delivered":
                raise HTTPException(409, f"The order is {order.status}")
            order.status, refunds[idempotency_key] = "refunded", order
        return order

    return app


app = create_app()
