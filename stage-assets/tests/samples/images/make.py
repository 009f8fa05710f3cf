"""Draws the files beside this one with Pillow, so that another program's writers are tested.

Each still is 8 x 4: red in the top left quarter, clear in the bottom right pixel, and else blue.
Each animation is a 2 x 2 square with a corner missing, which moves right by 2 in each of three frames.
"""

from pathlib import Path

from PIL import Image

HERE = Path(__file__).parent
RED, BLUE, CLEAR = (255, 0, 0, 255), (0, 0, 255, 255), (0, 0, 0, 0)

flag = Image.new("RGBA", (8, 4), BLUE)
flag.paste(RED, (0, 0, 4, 2))
opaque = flag.convert("RGB")
flag.putpixel((7, 3), CLEAR)
flag.save(HERE / "flag.gif")
flag.save(HERE / "flag.qoi")
flag.save(HERE / "flag.webp", lossless=True, exact=True)
flag.save(HERE / "flag.tga")
flag.save(HERE / "packed.tga", rle=True, orientation=1)
opaque.save(HERE / "opaque.bmp")
opaque.quantize(2).save(HERE / "palette.bmp")
opaque.quantize(2).save(HERE / "palette.tga")
opaque.resize((64, 32), Image.NEAREST).save(HERE / "lossy.webp", quality=95)
turned = Image.Exif()
turned[0x0112] = 6
flag.rotate(90, expand=True).save(HERE / "turned.webp", lossless=True, exact=True, exif=turned)

frames = [Image.new("RGBA", (8, 4), CLEAR) for _ in range(3)]
for index, frame in enumerate(frames):
    frame.paste(RED, (2 * index, 0, 2 * index + 2, 2))
    frame.putpixel((2 * index + 1, 1), CLEAR)
timing = {"save_all": True, "append_images": frames[1:], "duration": [50, 10, 200], "loop": 0}
frames[0].save(HERE / "walk.gif", disposal=2, **timing)
frames[0].save(HERE / "walk.webp", lossless=True, **timing)
