"""How ink gets on a canvas. Only this package imports Pillow."""
