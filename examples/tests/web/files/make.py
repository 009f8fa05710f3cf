"""Writes the files beside this one, with Pillow. Read rightly, each format shows a green square of 8 x 8.

Every sheet and map also holds red, which shows if the wrong frame, tile, level or layer is taken.
"""

import io
import json
import struct
import zipfile
import zlib
from pathlib import Path

from PIL import Image

HERE = Path(__file__).parent
RED, GREEN = (255, 0, 0, 255), (0, 255, 0, 255)
red, green = (Image.new("RGBA", (8, 8), color) for color in (RED, GREEN))


def write(name, value):
    (HERE / name).write_text(json.dumps(value) + "\n")


pair = Image.new("RGBA", (16, 8), RED)
pair.paste(green, (8, 0))
pair.save(HERE / "pair.png")
red.save(HERE / "blink.gif", save_all=True, append_images=[green], duration=100)
green.save(HERE / "plain.webp", lossless=True)

red.save(HERE / "skin.png")
skin = io.BytesIO()
green.save(skin, "PNG")
with zipfile.ZipFile(HERE / "mod.zip", "w") as archive:
    archive.writestr(zipfile.ZipInfo("skin.png"), skin.getvalue(), zipfile.ZIP_DEFLATED)


def chunk(kind, body):
    return struct.pack("<IH", len(body) + 6, kind) + body


def frame(*chunks):
    body = b"".join(chunks)
    return struct.pack("<IHHH6x", len(body) + 16, 0xF1FA, len(chunks), 100) + body


def cel(image):
    return chunk(0x2005, struct.pack("<HhhBH7xHH", 0, 0, 0, 255, 2, 8, 8) + zlib.compress(image.tobytes()))


layer = chunk(0x2004, struct.pack("<6HB3xH", 1, 0, 0, 0, 0, 0, 255, 3) + b"ink")
frames = frame(layer, cel(red)) + frame(cel(green))
header = struct.pack("<IHHHHHI110x", len(frames) + 128, 0xA5E0, 2, 8, 8, 32, 1)
(HERE / "blink.aseprite").write_bytes(header + frames)

area = lambda x: {"x": x, "y": 0, "w": 8, "h": 8}
write("atlas.json", {
    "frames": {"stop.png": {"frame": area(0)}, "go.png": {"frame": area(8), "rotated": True}},
    "meta": {"image": "pair.png"},
})

tile_size = {"tilewidth": 8, "tileheight": 8}
write("pair.tsj", {"name": "pair", "image": "pair.png", "tilecount": 2, "columns": 2, **tile_size})
write("isle_0_0.json", {
    "orientation": "isometric", "width": 1, "height": 1, **tile_size,
    "tilesets": [{"firstgid": 1, "source": "pair.tsj"}],
    "layers": [{"type": "tilelayer", "name": "ground", "width": 1, "height": 1, "data": [2]}],
})
write("sea.world", {"type": "world", "patterns": [
    {"regexp": r"isle_(\d+)_(\d+)\.json", "multiplierX": 8, "multiplierY": 8, "mapWidth": 8, "mapHeight": 8},
]})


def level(name, source_x):
    common = {"__cWid": 1, "__cHei": 1, "__gridSize": 8}
    marker = {"__identifier": "Marker", "px": [0, 0], "width": 8, "height": 8, "__tile": {"tilesetUid": 1, **area(0)}}
    return {"identifier": name, "pxWid": 8, "pxHei": 8, "__bgColor": "#ff0000", "layerInstances": [
        {"__identifier": "Marks", "__type": "Entities", **common, "entityInstances": [marker]},
        {"__identifier": "Ground", "__type": "Tiles", **common, "__tilesetDefUid": 1,
         "gridTiles": [{"px": [0, 0], "src": [source_x, 0], "f": 0}]},
    ]}


write("Meadow.ldtkl", level("Meadow", 8))
write("game.ldtk", {
    "jsonVersion": "1.5.3",
    "defs": {"tilesets": [{"uid": 1, "identifier": "Pair", "relPath": "pair.png", "pxWid": 16, "pxHei": 8, "tileGridSize": 8}]},
    "levels": [
        level("Lava", 0),
        {"identifier": "Meadow", "pxWid": 8, "pxHei": 8, "externalRelPath": "Meadow.ldtkl", "layerInstances": None},
    ],
})
