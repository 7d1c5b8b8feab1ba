#!/usr/bin/env python3
"""Writes the models of content/town. A block is 16 m with its streets; each model stands on its origin and faces +Z."""

from courtyard_models import (CLOTH, DARK_STONE, DARK_WOOD, HAY, IRON, PAVING, PLASTER, ROOF, STONE, WOOD, cart, gate,
                              tower, tree, wall, windmill)
from low_poly import (Face, Material, Node, Point, Quaternion, box, column, loft, moved, rigged, to_glb, turned,
                      write_models)

GRASS = Material("Grass", 0x7FA85A)
ROAD = Material("Road", 0xB59B72)
OCHRE = Material("Ochre", 0xE3BE86)
SLATE = Material("Slate", 0x56657A, roughness=0.7)
SHADOW = Material("Shadow", 0x1E1A18)
GLASS = Material("Glass", 0x5F87A3, roughness=0.3)
TUNIC = Material("Tunic", 0x2F56A6)
FIRE = Material("Fire", 0xFFD27A, glow=0xFFB347)


def square() -> Node:
    node = Node("Square")
    node.add(PAVING, box((-8, -0.2, -8), (8, 0, 8)))
    return node


def plot() -> Node:
    node = square()
    node.add(GRASS, box((-5.8, 0, -5.8), (5.8, 0.06, 5.8)))
    return node


def field() -> Node:
    """Half of a road runs along its +Z edge."""
    node = Node("Field")
    node.add(GRASS, box((-8, -0.2, -8), (8, 0, 6.5)))
    node.add(ROAD, box((-8, -0.2, 6.5), (8, 0, 8)))
    node.add(HAY, *(box((-6, 0, z), (1, 0.45, z + 0.7)) for z in (-6, -4.5, -3, -1.5, 0, 1.5, 3)))
    return node


def gable(eaves: float, half_width: float, half_depth: float) -> list[Face]:
    """A wedge whose ridge runs along Z."""

    def end(z: float) -> Face:
        return [(-half_width, eaves, z), (half_width, eaves, z), (0, eaves + 0.8 * half_width, z)]

    return loft(end(-half_depth), end(half_depth))


def house(storeys: int, walls: Material, roof: Material) -> Node:
    door = Node("Door", position=(-0.5, 0, 2.5))  # on its hinge
    door.add(WOOD, box((0, 0.08, 0), (1, 2, 0.08)))

    eaves = 2.6 * storeys
    node = Node("House", children=[door])
    node.add(walls, box((-2.2, 0, -2.45), (2.2, eaves, 2.45)), gable(eaves, 2.2, 2.45))
    slope = [(0, eaves + 1.76), (2.6, eaves - 0.32), (2.6, eaves - 0.1), (0, eaves + 1.98)]
    half_roof = loft([(x, y, -2.75) for x, y in slope], [(x, y, 2.75) for x, y in slope])
    node.add(roof, half_roof, turned(half_roof, "y", 180))
    node.add(DARK_STONE, box((0.8, eaves + 0.8, -1.6), (1.4, eaves + 2.3, -1)))
    node.add(SHADOW, box((-0.48, 0, 2.45), (0.48, 1.98, 2.48)))
    for floor in (2.6 * storey for storey in range(storeys)):
        node.add(DARK_WOOD, box((-2.24, floor + 2.2, -2.49), (2.24, floor + 2.36, 2.49)))
        for side in (-1.3, 1.3):
            node.add(GLASS, box((side - 0.35, floor + 1, -2.48), (side + 0.35, floor + 1.8, 2.48)))
            node.add(GLASS, box((-2.23, floor + 1, side - 0.35), (2.23, floor + 1.8, side + 0.35)))
    return node


def cottage() -> Node:
    return house(1, PLASTER, ROOF)


def townhouse() -> Node:
    return house(2, OCHRE, SLATE)


def stall() -> Node:
    node = Node("Stall")
    node.add(WOOD, box((-1.4, 0, 0.2), (1.4, 0.9, 0.9)))
    post = box((-0.05, 0, -0.05), (0.05, 2.1, 0.05))
    node.add(DARK_WOOD, *(moved(post, (x, 0, z)) for x in (-1.45, 1.45) for z in (-0.95, 0.95)))
    for stripe, cloth in enumerate((ROOF, CLOTH, ROOF, CLOTH, ROOF)):
        node.add(cloth, moved(turned(gable(2.1, 1.1, 0.32), "y", 90), (0.64 * (stripe - 2), 0, 0)))
    return node


def fountain() -> Node:
    node = Node("Fountain")
    node.add(STONE, column(8, (0, 1.8), (0.5, 1.8)), column(6, (0.5, 0.3), (1.6, 0.2)))
    node.add(STONE, column(8, (1.6, 0.2), (1.9, 0.8)))
    node.add(GLASS, column(8, (0.5, 1.55), (0.52, 1.55)))
    return node


def lamp_post() -> Node:
    """Its flame goes at a height of 3 m."""
    node = Node("LampPost")
    node.add(IRON, column(4, (0, 0.1), (2.8, 0.05)), column(4, (2.8, 0.05), (2.85, 0.22)))
    node.add(IRON, column(4, (3.15, 0.3), (3.4, 0)))
    return node


def flame() -> Node:
    node = Node("Flame")
    node.add(FIRE, column(4, (-0.15, 0.16), (0.15, 0.22)))
    return node


def lever() -> Node:
    handle = Node("Handle", position=(0, 0.6, 0))  # it turns about X
    handle.add(IRON, box((-0.03, 0, -0.03), (0.03, 0.6, 0.03)))
    handle.add(ROOF, column(6, (0.6, 0.08), (0.75, 0.08)))
    node = Node("Lever", children=[handle])
    node.add(DARK_STONE, box((-0.2, 0, -0.25), (0.2, 0.6, 0.25)))
    return node


def person() -> bytes:
    body = Node("Body")
    body.add(DARK_WOOD, box((-0.2, 0, -0.1), (-0.03, 0.89, 0.1)), box((0.03, 0, -0.1), (0.2, 0.89, 0.1)))
    body.add(TUNIC, box((-0.24, 0.9, -0.14), (0.24, 1.5, 0.14)))
    body.add(TUNIC, box((0.26, 0.9, -0.06), (0.38, 1.48, 0.06)), box((-0.38, 0.9, -0.06), (-0.26, 1.48, 0.06)))
    body.add(PLASTER, column(6, (1.5, 0.12), (1.72, 0.13)))
    body.add(IRON, column(6, (1.72, 0.17), (1.95, 0)))
    joints: dict[str, Point] = {"chest": (0, 0.9, 0), "left_leg": (0.12, 0.9, 0), "right_leg": (-0.12, 0.9, 0)}
    hips = Node("hips", children=[Node(name, position) for name, position in joints.items()])

    def joint_at(point: Point) -> str:
        return "chest" if point[1] > 0.895 else "left_leg" if point[0] > 0 else "right_leg"

    rest: Quaternion = (0, 0, 0, 1)
    back: Quaternion = (0.28, 0, 0, 0.96)
    forth: Quaternion = (-0.28, 0, 0, 0.96)
    return rigged(to_glb(Node("Person", children=[body, hips])), joints, joint_at, {
        "Look": {"chest": [rest, (0, 0.28, 0, 0.96), rest, (0, -0.28, 0, 0.96), rest]},
        "Walk": {"left_leg": [back, forth, back], "right_leg": [forth, back, forth]},
    })


def main() -> None:
    rigid = (square, plot, field, cottage, townhouse, stall, fountain, lamp_post, flame, lever,
             cart, gate, tower, tree, wall, windmill)
    write_models("town", {"person": person(), **{make.__name__: to_glb(make()) for make in rigid}})


if __name__ == "__main__":
    main()
