#!/usr/bin/env python3
"""Writes the models of content/courtyard. Tiles are 4 m; each model stands on its origin and faces +Z."""

from low_poly import (Face, Material, Node, Point, Quaternion, box, column, loft, moved, png, rigged, to_glb, turned,
                      write_models)


def flagstones() -> bytes:
    """Four courses of stones, every other one shifted by half a stone."""

    def shade(x: int, y: int) -> int:
        course = y // 8
        along = (x + 4 * (course % 2)) % 32
        return 0 if y % 8 == 0 or along % 8 == 0 else 1 + (along // 8 * 2 + course * course + along // 16) % 3

    return png([[shade(x, y) for x in range(32)] for y in range(32)], [0x7D7768, 0xB3AB98, 0xA79F8D, 0xBDB6A4])


PAVING = Material("Paving", png=flagstones())
STONE = Material("Stone", 0xA9ADB3)
DARK_STONE = Material("DarkStone", 0x7B8089)
PLASTER = Material("Plaster", 0xEDE3CC)
ROOF = Material("Roof", 0xB5503C, roughness=0.7)
WOOD = Material("Wood", 0xB07D48)
DARK_WOOD = Material("DarkWood", 0x65432A)
IRON = Material("Iron", 0x3C4048, roughness=0.5, metallic=1.0)
LEAVES = Material("Leaves", 0x4E8F4A)
CLOTH = Material("Cloth", 0xF7F3E8)
HAY = Material("Hay", 0xE0BC55)


def battlements(height: float) -> list[Face]:
    merlon = box((-0.36, height, -0.5), (0.36, height + 0.55, 0.5))
    return [face for x in (-4 / 3, 0, 4 / 3) for face in moved(merlon, (x, 0, 0))]


def floor() -> Node:
    node = Node("Floor")
    node.add(PAVING, box((-2, -0.2, -2), (2, 0, 2)))
    return node


def wall() -> Node:
    node = Node("Wall")
    node.add(STONE, box((-2, 0.5, -0.4), (2, 2.8, 0.4)), battlements(3))
    node.add(DARK_STONE, box((-2, 0, -0.5), (2, 0.5, 0.5)), box((-2, 2.8, -0.5), (2, 3, 0.5)))
    return node


def gate() -> Node:
    door = Node("Door", position=(-1.1, 0, 0))  # on its hinge
    door.extras = {"kiln_id": "Door", "note": "opens inwards"}
    door.add(WOOD, box((0, 0.02, -0.06), (2.2, 2.8, 0.06)))
    door.add(IRON, *(box((0, y, -0.08), (1.9, y + 0.14, 0.08)) for y in (0.5, 2.1)))

    node = Node("Gate", children=[door])
    node.add(STONE, box((-2, 0.5, -0.5), (-1.1, 2.8, 0.5)), box((1.1, 0.5, -0.5), (2, 2.8, 0.5)))
    node.add(STONE, box((-2, 2.8, -0.5), (2, 3.6, 0.5)), battlements(3.8))
    node.add(DARK_STONE, box((-2, 0, -0.6), (-1.1, 0.5, 0.6)), box((1.1, 0, -0.6), (2, 0.5, 0.6)))
    node.add(DARK_STONE, box((-2, 3.6, -0.6), (2, 3.8, 0.6)))
    return node


def tower() -> Node:
    brazier = Node("Brazier", position=(0, 5.8, 0), extras={"Light": {"color": [1, 0.6, 0.3], "range": 9}})
    node = Node("Tower", children=[brazier])
    node.add(DARK_STONE, column(8, (0, 1.9), (0.7, 1.75)), column(8, (4.8, 1.5), (5.3, 1.9)))
    node.add(STONE, column(8, (0.7, 1.65), (4.8, 1.5)), column(8, (5.3, 1.9), (6.3, 1.9)))
    node.add(ROOF, column(8, (6.3, 2.25), (9, 0)))
    node.add(IRON, *(turned(box((-0.15, 5.5, -1.78), (0.15, 6.1, 1.78)), "y", angle) for angle in (0, 90)))
    return node


def tree() -> Node:
    node = Node("Tree")
    node.add(DARK_WOOD, column(5, (0, 0.28), (1.2, 0.18)))
    for tier, radius in enumerate((1.4, 1.1, 0.75)):
        node.add(LEAVES, turned(column(7, (1 + tier, radius), (2.8 + 0.8 * tier, 0)), "y", 25 * tier))
    return node


def crate() -> Node:
    node = Node("Crate", extras={"Health": '{"hp": 20}'})
    node.add(WOOD, box((-0.45, 0.12, -0.45), (0.45, 0.96, 0.45)))
    node.add(DARK_WOOD, box((-0.5, 0, -0.5), (0.5, 0.12, 0.5)))
    for angle in (0, 90, 180, 270):
        node.add(DARK_WOOD, turned(box((0.38, 0.12, 0.38), (0.5, 0.88, 0.5)), "y", angle))
        node.add(DARK_WOOD, turned(box((-0.5, 0.88, 0.38), (0.38, 1, 0.5)), "y", angle))
    return node


def windmill() -> Node:
    sails = Node("Sails", position=(0, 5.3, 2))  # they turn about Z
    sails.extras = {"Velocity.angular": [0, 0, 0.4]}
    sails.add(DARK_WOOD, turned(column(6, (-1, 0.2), (0.2, 0.2)), "x", 90))
    for angle in (45, 135):
        sails.add(DARK_WOOD, turned(box((-0.06, -3.3, -0.05), (0.06, 3.3, 0.05)), "z", angle))
    for angle in (45, 135, 225, 315):
        sails.add(CLOTH, turned(box((0.06, 0.8, -0.02), (0.9, 3.2, 0.02)), "z", angle))

    node = Node("Windmill", children=[sails])
    node.add(DARK_STONE, column(8, (0, 2), (0.8, 1.9)))
    node.add(PLASTER, column(8, (0.8, 1.8), (5, 1.25)))
    node.add(ROOF, column(8, (5, 1.55), (7, 0)))
    node.add(WOOD, box((-0.45, 0, 1.4), (0.45, 1.9, 1.9)))
    return node


def wheel(name: str, x: float, z: float) -> Node:
    node = Node(name, position=(x, 0.45, z))  # it turns about X
    node.add(DARK_WOOD, turned(column(8, (-0.05, 0.48), (0.05, 0.48)), "z", 90))
    node.add(IRON, box((-0.09, -0.07, -0.07), (0.09, 0.07, 0.07)))
    return node


def cart() -> Node:
    def level(y: float, x: float, z: float) -> Face:
        return [(-x, y, -z), (-x, y, z), (x, y, z), (x, y, -z)]

    node = Node("Cart")
    for side, x in (("Left", 0.72), ("Right", -0.72)):
        node.children += [wheel(f"WheelFront{side}", x, 0.65), wheel(f"WheelBack{side}", x, -0.65)]
    node.add(WOOD, loft(level(0.4, 0.55, 1.05), level(1.05, 0.68, 1.2)))
    node.add(HAY, loft(level(1.05, 0.6, 1.1), level(1.5, 0.32, 0.7)))
    node.add(DARK_WOOD, box((-0.05, 0.5, 1), (0.05, 0.6, 2.3)), box((-0.4, 0.51, 2.1), (0.4, 0.59, 2.18)))
    return node


def guard() -> bytes:
    body = Node("Body")
    body.add(DARK_WOOD, box((-0.2, 0, -0.1), (-0.03, 0.9, 0.1)), box((0.03, 0, -0.1), (0.2, 0.9, 0.1)))
    body.add(ROOF, box((-0.24, 0.9, -0.14), (0.24, 1.5, 0.14)), box((0.26, 0.9, -0.06), (0.38, 1.48, 0.06)))
    body.add(ROOF, box((-0.38, 0.9, -0.06), (-0.26, 1.48, 0.06)))
    body.add(PLASTER, column(6, (1.5, 0.12), (1.72, 0.13)))
    body.add(IRON, column(6, (1.72, 0.17), (1.95, 0)))
    arm = Node("arm", position=(-0.32, 0.4, 0), children=[Node("hand", position=(0, -0.5, 0))])
    hips = Node("hips", position=(0, 0.9, 0), children=[Node("chest", position=(0, 0.1, 0), children=[arm])])

    def joint_at(point: Point) -> str:
        return "arm" if point[0] < -0.25 else "chest" if point[1] > 1 or point[0] > 0.25 else "hips"

    ahead: Quaternion = (0, 0, 0, 1)
    return rigged(to_glb(Node("Guard", children=[body, hips])),
                  {"hips": (0, 0.9, 0), "chest": (0, 1, 0), "arm": (-0.32, 1.4, 0), "hand": (-0.32, 0.9, 0)}, joint_at,
                  {"Idle": {"chest": [ahead, (0, 0.28, 0, 0.96), ahead, (0, -0.28, 0, 0.96), ahead]},
                   "Salute": {"arm": [ahead, (-0.8, 0, 0, 0.6)]}})


def main() -> None:
    rigid = (floor, wall, gate, tower, tree, crate, windmill, cart)
    write_models("courtyard", {"guard": guard(), **{make.__name__: to_glb(make()) for make in rigid}})


if __name__ == "__main__":
    main()
