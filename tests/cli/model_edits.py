"""Changed copies of a glTF document."""

import copy


def edited(document, *path_and_value):
    """A copy, with one value set."""
    *path, key, value = path_and_value
    inner = result = copy.deepcopy(document)
    for step in path:
        inner = inner[step]
    inner[key] = value
    return result


def reversed_arrays(document):
    """The same model, with its nodes, meshes and materials in the opposite order."""
    result = copy.deepcopy(document)
    arrays = {"node": "nodes", "nodes": "nodes", "children": "nodes", "joints": "nodes", "skeleton": "nodes",
              "mesh": "meshes", "material": "materials"}

    def flip(key, value):
        if isinstance(value, dict) and key != "extras":
            return {inner: flip(inner, value[inner]) for inner in value}
        if isinstance(value, list):
            return [flip(key, element) for element in value]
        if key == "pointer" and value.split("/")[1] in arrays.values():
            _, array, index, rest = value.split("/", 3)
            return f"/{array}/{len(document[array]) - 1 - int(index)}/{rest}"
        return len(document[arrays[key]]) - 1 - value if key in arrays and isinstance(value, (int, float)) else value

    result = flip("", result)
    for array in set(arrays.values()) & set(result):
        result[array].reverse()
    return result
