#!/usr/bin/env python3
"""Writes the model of content/wave."""

from low_poly import Material, Node, box, to_glb, write_models


def main() -> None:
    cube = Node("Cube")
    cube.add(Material("Sea", 0x3F8FD2, roughness=0.4), box((-0.5, -0.5, -0.5), (0.5, 0.5, 0.5)))
    write_models("wave", {"cube": to_glb(cube)})


if __name__ == "__main__":
    main()
