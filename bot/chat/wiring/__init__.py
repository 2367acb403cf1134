"""Parts that app.py puts together."""
