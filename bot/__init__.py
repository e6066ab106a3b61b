"""The Discord side of Undercup: commands, cards, storage and delivery."""
