"""A table whose names and values would each be taken for markup somewhere."""

import csv
import io
import random

VALUES = ["<b>x</b>", "</script>", "$5-$10", "*a*", ":smile:", "[red]", "![](http://localhost/x)", "a href"]
COLUMNS = ["<img src=x onerror=alert(1)>", "颜色", "العمر", "n" * 200, "`$x$` <= 2"]
CLASSES = ["<=50K", "<i>%{y}</i>"]
TARGET = ":red[**class**]"


def awkward_csv(rows=300, seed=0):
    draw, text = random.Random(seed), io.StringIO()
    writer = csv.writer(text)
    writer.writerow([*COLUMNS, TARGET])
    for _ in range(rows):
        value, number = draw.randrange(len(VALUES)), round(draw.random() * 100, 1)
        label = (value % 2) ^ (value < 2 and number > 50) ^ (draw.random() < 0.1)
        others = draw.choice("红绿"), number, draw.choice(["w" * 200, "v"]), round(draw.random(), 2)
        writer.writerow([VALUES[value], *others, CLASSES[label]])
    return text.getvalue().encode()
