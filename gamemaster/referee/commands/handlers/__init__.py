"""What each table order does. `table_orders.py`, one level up, lists them."""
