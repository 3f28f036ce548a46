"""Games in motion: the referee, matches of many games, records and saves."""
