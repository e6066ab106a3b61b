"""Dice: the source of faces, notation, rolling and odds."""
