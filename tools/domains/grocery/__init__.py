"""The grocery shop: its catalogue, exact quotes and orders."""
