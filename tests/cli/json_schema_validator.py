"""Checks documents with the jsonschema package, which shares no code with Kiln.

Debian installs it for /usr/bin/python3 alone, which need not be the Python that runs the tests, so it gets a process
of its own: this file, run as a program.
"""

import json
import subprocess
import sys
import unittest


def find_python():
    for python in ["/usr/bin/python3", sys.executable]:
        try:
            if subprocess.run([python, "-c", "from jsonschema import Draft7Validator"],
                              capture_output=True).returncode == 0:
                return python
        except FileNotFoundError:
            pass
    return None


def faults(schema_path, documents):
    """A list of messages for each document. Fails if the schema is not valid draft-07. Skips without a validator."""
    if PYTHON is None:
        raise unittest.SkipTest("no Python has the jsonschema package; run tools/install-packages test")
    result = subprocess.run([PYTHON, "-B", __file__, schema_path], input=json.dumps(documents), capture_output=True,
                            encoding="utf-8")
    assert result.returncode == 0, result.stderr
    return json.loads(result.stdout)


def main():
    from jsonschema import Draft7Validator

    with open(sys.argv[1], encoding="utf-8") as file:
        schema = json.load(file)
    Draft7Validator.check_schema(schema)
    validator = Draft7Validator(schema)
    print(json.dumps([[error.message for error in validator.iter_errors(each)] for each in json.load(sys.stdin)]))


if __name__ == "__main__":
    main()
else:
    PYTHON = find_python()
