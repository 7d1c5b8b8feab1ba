"""`kiln diff` of the corpus's real models."""

import json
from urllib.parse import unquote

from diff_case import DiffTest
from model_edits import reversed_arrays
from support import CORPUS, needs_corpus


@needs_corpus
class Corpus(DiffTest):
    def setUp(self):
        super().setUp()
        self.expected = json.loads((CORPUS / "expected.json").read_text())

    def test_each_file_equals_itself(self):
        for name in self.expected:
            with self.subTest(name):
                self.assertEqual(self.report(CORPUS / name, CORPUS / name, status=0)["changes"], [])

    def test_each_gltf_equals_itself_in_another_order(self):
        for name in (name for name in self.expected if name.endswith(".gltf")):
            document = json.loads((CORPUS / name).read_text(encoding="utf-8-sig"))
            uris = [part.get("uri", "data:") for part in document.get("buffers", []) + document.get("images", [])]
            for uri in (unquote(uri) for uri in uris if not uri.startswith("data:")):
                self.write(uri, (CORPUS / name).parent.joinpath(uri).read_bytes())
            with self.subTest(name):
                self.assert_same(document, reversed_arrays(document))
