"""--shard: bakes that fill the shared cache between them."""

import json
import shutil

import golden
from cache_server import Nginx
from divided_bake import TOKEN, DividedBakeTest, heavy_steps
from gltf_models import add_accessor, model
from png_images import png
from support import CORPUS, KilnTest, needs_corpus, scene


def painted(image):
    document = model({"name": "Wall", "mesh": 0})
    uvs = add_accessor(document, [[0, 0], [1, 0], [0, 1]])
    document["meshes"][0]["primitives"][0]["attributes"]["TEXCOORD_0"] = uvs
    document["materials"][0]["pbrMetallicRoughness"] = {"baseColorTexture": {"index": 0}}
    return document | {"textures": [{"source": 0}], "images": [{"uri": image}]}


def count(kind, report):
    return sum(step["kind"] == kind for step in report["explain"])


class Shards(DividedBakeTest):
    def one_by_one(self, *shards):
        return [self.finish(self.start("--shard", shard)) for shard in shards]

    def unaware_of_each_other(self, *shards):
        """The worst that shards which run at once can do."""
        reports = []
        for shard in shards:
            self.server = Nginx(self, token=TOKEN)
            reports += self.one_by_one(shard)
        return reports

    def write_kits(self, kits, models, side):
        """Each kit has an atlas, which all its models use."""
        self.write("kiln.json", {"kiln": 1, "import": [{"match": "**", "textures": "bc"}]})
        entities = {}
        for kit in range(kits):
            self.write(f"kit{kit}/atlas.png", png(side, side, lambda x, y: (x, y, kit, 255)))
            for number in range(models):
                self.write(f"kit{kit}/wall{number}.gltf", painted("atlas.png"))
                entities[f"wall {kit} {number}"] = {"from": f"kit{kit}/wall{number}.gltf"}
        self.write("town.scene.json", scene(entities))

    def test_in_any_order_they_run_each_heavy_step_once_and_leave_the_final_bake_none(self):
        golden.write_project(self.project)
        shares = list(map(heavy_steps, self.one_by_one("2/3", "0/3", "1/3")))

        self.assertTrue(all(shares))
        self.assertEqual(sorted(sum(shares, [])), heavy_steps(self.bake_alone()))
        final = self.finish_golden(self.start("-o", "out"))
        self.assertEqual(heavy_steps(final), [])
        self.assertEqual(count("write section", final), 0)

    def test_at_once(self):
        golden.write_project(self.project)
        shards = [self.start("--shard", f"{number}/4") for number in range(4)]
        shares = [heavy_steps(self.finish(shard)) for shard in shards]

        self.assertEqual(sorted(sum(shares, [])), heavy_steps(self.bake_alone()))
        final = self.finish_golden(self.start("-o", "out"))
        self.assertEqual(heavy_steps(final), [])
        self.assertEqual(count("write section", final), 0)

    def test_models_with_one_atlas_stay_together(self):
        self.write_kits(kits=6, models=5, side=128)
        for report in self.unaware_of_each_other("1/3", "2/3", "3/3"):
            self.assertEqual((count("cook model", report), count("cook texture", report)), (10, 2))

    def test_one_small_texture_does_not_tie_all_models_to_one_shard(self):
        self.write_kits(kits=1, models=12, side=4)
        for report in self.unaware_of_each_other("1/3", "2/3", "3/3"):
            self.assertEqual(count("cook model", report), 4)

    def test_a_dense_model_counts_for_many_plain_ones(self):
        self.write("kiln.json", {"kiln": 1, "bake": ["*.gltf"], "import": [{"match": "**", "lods": 3}]})
        dense = model({"mesh": 0})
        dense["meshes"][0]["primitives"][0]["indices"] = add_accessor(dense, [[0], [1], [2]] * 2000, "H")
        dense["meshes"].append(dense["meshes"][0] | {"name": "Twin"})
        dense["nodes"].append({"mesh": 1})
        self.write("dense.gltf", dense)
        for number in range(8):
            self.write(f"plain{number}.gltf", model({"mesh": 0}))
        self.assertEqual(sorted(count("cook model", report) for report in self.one_by_one("1/2", "2/2")), [1, 8])

    def test_scenes_without_models_are_dealt_out(self):
        for number in range(6):
            self.write(f"{number}.scene.json", scene({f"rock{number}": {}}))
        self.assertEqual([count("write section", report) for report in self.one_by_one("1/2", "2/2")], [3, 3])

    def test_there_may_be_more_shards_than_models(self):
        self.write_kits(kits=1, models=1, side=4)
        reports = self.one_by_one("1/3", "2/3", "3/3")
        self.assertEqual(sorted(count("cook model", report) for report in reports), [0, 0, 1])

    def test_the_final_bake_does_what_a_missing_shard_has_left(self):
        golden.write_project(self.project)
        done = heavy_steps(*self.one_by_one("2/2"))

        left = heavy_steps(self.finish_golden(self.start("-o", "out")))
        self.assertEqual(sorted(done + left), heavy_steps(self.bake_alone()))

    def test_a_damaged_model_fails_its_shard_as_it_would_a_bake(self):
        self.write_kits(kits=1, models=2, side=4)
        self.write("kit0/wall1.gltf", model({"mesh": 7}))
        reports = [json.loads(self.start("--shard", shard).communicate()[0]) for shard in ("1/2", "2/2")]

        self.assertEqual(sorted(report["ok"] for report in reports), [False, True])
        error, = self.bake_alone(status=1)["diagnostics"]
        del error["notes"]  # where it is placed, which only a scene's steps know
        self.assertEqual(reports[0]["diagnostics"] + reports[1]["diagnostics"], [error])

    def test_with_nowhere_to_put_its_results_a_shard_warns_and_cooks_nothing(self):
        self.write_kits(kits=1, models=2, side=4)
        self.server.stop()
        report, = self.one_by_one("1/1")

        self.assertEqual([found["severity"] for found in report["diagnostics"]], ["warning"])
        self.assertEqual(heavy_steps(report), [])


class WithoutAServer(KilnTest):
    def test_shards_may_share_a_folder_and_write_no_output(self):
        golden.write_project(self.project)
        for shard in (1, 2):
            summary = self.bake("--shard", f"{shard}/2", "--cache", "shared").stderr
            self.assertIn(f"Ran shard {shard} of 2", summary)
        self.assertFalse(self.out.exists())

        self.assertEqual(heavy_steps(json.loads(self.bake("--cache", "shared", "--json", "--explain").stdout)), [])
        self.assertEqual(golden.hash_of(self.out), golden.expected_hash())

    @needs_corpus
    def test_the_work_of_real_models_is_foreseen(self):
        shutil.copytree(CORPUS / "samples", self.project / "samples",
                        ignore=shutil.ignore_patterns("unknown-extension"))
        for shard in ("1/2", "2/2"):
            self.bake("--shard", shard, "--cache", "shared")

        self.assertEqual(heavy_steps(json.loads(self.bake("--cache", "shared", "--json", "--explain").stdout)), [])
