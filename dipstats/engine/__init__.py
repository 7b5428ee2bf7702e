"""Map, orders, adjudication and replay: pure functions over values."""
