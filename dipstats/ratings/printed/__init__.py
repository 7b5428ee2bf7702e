"""The audit of printed tables, and what can be recomputed from them."""
