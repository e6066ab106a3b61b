"""One file for each system. `rules.systems.catalog` lists them."""
