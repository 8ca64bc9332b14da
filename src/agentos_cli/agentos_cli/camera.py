"""The commands that look at pictures."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option, Typer

from agentos_cli import measuring, options
from agentos_core.extras import require_extra

commands = Typer(rich_markup_mode=None)


@commands.command()
def see(
    image: Annotated[Path, Argument(help="A photograph.", show_default=False)],
    out: Annotated[
        Path | None, Option(help="A picture to write, with the boxes.", show_default=False)
    ] = None,
    as_json: options.Json = False,
) -> None:
    """Show what the camera's models make of a picture. Nothing is stored or sent."""
    import numpy as np

    from agentos_cli.display import line, output, print_json
    from agentos_cli.recollections import printable, save_picture
    from agentos_core.errors import InputError
    from agentos_memory.graph import images
    from agentos_perception.vision import shows_people
    from agentos_perception.vision.annotating import annotated
    from agentos_perception.vision.describing import Describer

    with images.opened(image) as opened:
        rgb = np.asarray(images.upright(opened))
    if out and out.exists() and out.samefile(image):
        raise InputError(f"--out: {out} is the photograph itself")
    boxes, caption = Describer().look(rgb)
    if out:
        save_picture(annotated(rgb, boxes), out)
    private = shows_people(boxes, caption)
    found = [
        (
            box.label,
            round(box.score, 2),
            list(map(round, (box.left, box.top, box.right, box.bottom))),
        )
        for box in boxes
        if box.is_sure
    ]
    if as_json:
        detections = [dict(zip(("label", "score", "box"), each, strict=True)) for each in found]
        size = {"width": rgb.shape[1], "height": rgb.shape[0]}
        print_json({"caption": caption, "detections": detections, "private": private, **size})
        return
    output.print(line("caption", printable(caption)))
    for label, score, corners in found:
        output.print(line("found", f"{label} {score:.2f} at {corners}"))
    if private:
        output.print(line("private", "It may show a person, so it is never sent.", "yellow"))


@measuring.bench.command("camera")
def bench_camera(
    seed: options.Seed = 0, quick: measuring.Quick = False, as_json: options.Json = False
) -> None:
    """Detections, captions, recall and identities on real photographs; positions; speed."""
    require_extra("camera")
    from agentos_eval.camera.bench import bench_camera

    found = bench_camera(seed=seed, quick=quick, progress=measuring.progress)
    measuring.report({"benchmark": "camera", "seed": seed}, found.metrics, as_json, found.tables)
