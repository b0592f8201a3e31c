"""Draws Minesweepers in made-up skins, and fits the reader's networks to them."""
