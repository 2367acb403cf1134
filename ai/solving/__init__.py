"""How expert plays the last two streets against one rival: it reads both hands, and solves."""
