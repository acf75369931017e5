"""A dish that the shop has no recipe for is named in the customer's words. An order's lines stay."""

from ... import Personal

PERSONAL = [Personal("grocery_orders", ["body.dishes", "body.dishes_en"], user="user_id", key="key")]
