#!/usr/bin/env python3
"""Has Chromium draw each case of cases.toml, and writes its colours there. It needs `chromium` and Pillow.

With a folder as its argument, it also keeps the pictures there. tests/suite/drawing/css.rs builds the same scene.
"""
import pathlib
import re
import subprocess
import sys
import tempfile
import tomllib

from PIL import Image

CASES = pathlib.Path(__file__).with_name("cases.toml")
WIDTH, HEIGHT, STEP = 144, 108, 12
STYLE = f"""
body {{ margin: 0 }}
div {{ position: absolute }}
.scene {{ position: relative; width: {WIDTH}px; height: {HEIGHT}px; overflow: hidden; background: linear-gradient(#204080, #E0A040) }}
.bar {{ left: 60px; width: 24px; height: {HEIGHT}px; background: #F0F0F0 }}
.subject {{ left: 32px; top: 24px; width: 80px; height: 60px }}
.red {{ width: 40px; height: 36px; background: #D03050 }}
.green {{ left: 30px; top: 26px; width: 50px; height: 34px; background: #30C06099 }}
"""


def scene(case):
    perspective = f"perspective: {case['perspective']}px" if "perspective" in case else ""
    subject = f'<div class="subject" style="{case["css"]}"><div class="red"></div><div class="green"></div></div>'
    return f'<div class="scene" style="{perspective}"><div class="bar"></div>{subject}</div>'


def probe(picture, x, y):
    near = [picture.getpixel((x + dx, y + dy)) for dx in (-1, 0, 1) for dy in (-1, 0, 1)]
    is_edge = any(max(channel) - min(channel) > 40 for channel in zip(*near))
    return "------" if is_edge else "%02x%02x%02x" % picture.getpixel((x, y))


def main():
    text = CASES.read_text()
    cases = tomllib.loads(text)["case"]
    with tempfile.TemporaryDirectory() as folder:
        page, shot = pathlib.Path(folder, "page.html"), pathlib.Path(folder, "shot.png")
        page.write_text(f"<!doctype html><style>{STYLE}</style>" + "".join(map(scene, cases)))
        size = f"--window-size=500,{HEIGHT * len(cases) + 200}"
        subprocess.run(["chromium", "--headless", "--no-sandbox", "--hide-scrollbars", size, f"--screenshot={shot}", page.as_uri()],
                       check=True, capture_output=True)
        whole = Image.open(shot).convert("RGB")
    tables = []
    for index, case in enumerate(cases):
        picture = whole.crop((0, index * HEIGHT, WIDTH, (index + 1) * HEIGHT))
        if sys.argv[1:]:
            picture.save(pathlib.Path(sys.argv[1], f"{index}.png"))
        rows = (" ".join(probe(picture, x, y) for x in range(STEP // 2, WIDTH, STEP)) for y in range(STEP // 2, HEIGHT, STEP))
        tables.append('pixels = """\n' + "\n".join(rows) + '\n"""')
    tables = iter(tables)
    CASES.write_text(re.sub(r'pixels = (""".*?"""|"")', lambda _: next(tables), text, flags=re.S))


main()
