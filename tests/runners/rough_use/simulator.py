"""Writes a table of trips for each seed, with names that mean something to a page, a spreadsheet or a shell.

Usage: simulator.py SEEDS IS_CHEAP WEATHER FOLDER. Unless the weather is dry, the cheap model is slow in half the zones.
"""

import csv
import random
import sys

ZONES = ["<script>alert(1)</script>", "=cmd|x", "a|b`c`*d*[e](f)", "$(touch pwned)'\"", "\x1b[31mred\nline", "]]>&amp;"]
ZONE = "<i>zone</i>|`x`"
TIME = "@t_i_me`|&amp;"

if __name__ == "__main__":
    seeds, is_cheap, weather, folder = sys.argv[1:]
    is_wrong = is_cheap == "1" and weather != "dry"
    for seed in seeds.split(","):
        chance = random.Random(int(seed))
        with open(f"{folder}/{seed}.csv", "w", newline="") as file:
            table = csv.writer(file)
            table.writerow(["vehicle", ZONE, TIME])
            for trip in range(120):
                factor = 1.6 if is_wrong and trip % 2 == 0 else 1
                table.writerow([f"<b>car{trip % 7}", ZONES[trip % 6], factor * chance.gauss(100, 3)])
