#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <limits>

#include "baker/import/test_model.hpp"

namespace kiln::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::StartsWith;

constexpr char kLfsPointer[] =
    "version https://git-lfs.github.com/spec/v1\n"
    "oid sha256:4d7a214614ab2935c943f9e0ff69d22eadbb8f32b1258daaa5e2ca24d17e2393\nsize 12345\n";

std::string with_buffer(const std::string& uri) {
  return R"("buffers": [{"byteLength": 4, "uri": ")" + uri + R"("}])";
}

TEST(ModelFiles, BuffersAreFoundByTheDecodedNameThenAsWritten) {
  TestModel model;
  for (const char* name : {"my mesh.bin", "100%.bin", "a+b.bin", "kept%20so.bin", "é.bin"}) {
    model.inputs.write(name, "1234");
  }
  model.inputs.write("my%20mesh.bin", "1");

  for (const char* uri : {"my mesh.bin", "my%20mesh.bin", "100%.bin", "100%25.bin", "a+b.bin", "kept%20so.bin",
                          "%C3%A9.bin", "./a+b.bin", "data:application/x-any;base64,MTIzNA==", "data:,12%334"}) {
    EXPECT_TRUE(model.cook(with_buffer(uri))) << uri;
    EXPECT_THAT(model.reports(), IsEmpty()) << uri;
  }
}

TEST(ModelFiles, UrisAreRelativeToTheModelAndStayInTheProject) {
  TestModel model;
  model.inputs.write("shared.bin", "1234");

  EXPECT_TRUE(model.cook_file("kit/m.gltf", gltf(with_buffer("../shared.bin"))));
  EXPECT_FALSE(model.cook_file("kit/m.gltf", gltf(with_buffer("shared.bin"))));
  EXPECT_THAT(model.reports(),
              ElementsAre(StartsWith(R"(kit/m.gltf:2: error: buffers[0].uri: there is no file "kit/shared.bin")")));

  for (const char* uri : {"../shared.bin", "%2E%2E%2Fshared.bin", "..\\\\shared.bin"}) {
    EXPECT_FALSE(model.cook(with_buffer(uri)));
    EXPECT_THAT(model.reports(), ElementsAre(HasSubstr("outside the project"))) << uri;
  }
  for (const char* uri : {"/shared.bin", "https://example.invalid/shared.bin", "file:shared.bin", "C:/shared.bin"}) {
    EXPECT_FALSE(model.cook(with_buffer(uri)));
    EXPECT_THAT(model.reports(), ElementsAre(HasSubstr("is not a relative path"))) << uri;
  }
}

TEST(ModelFiles, AnotherLetterCaseIsFoundWithAWarning) {
  TestModel model;
  model.inputs.write("Mesh.bin", "1234");

  EXPECT_TRUE(model.cook(with_buffer("mesh.BIN")));
  EXPECT_THAT(model.reports(), ElementsAre(AllOf(HasSubstr("warning: buffers[0].uri"), HasSubstr("Mesh.bin"))));
}

TEST(ModelFiles, EveryMissingFileIsNamedInOneRun) {
  TestModel model;

  EXPECT_FALSE(model.cook(with_buffer("gone.bin") + ",\n" + R"("images": [{"uri": "textures/wood.png"}])"));
  EXPECT_THAT(model.reports(), ElementsAre(R"(m.gltf:2: error: buffers[0].uri: there is no file "gone.bin")",
                                           R"(m.gltf:3: error: images[0].uri: there is no file "textures/wood.png")"));
}

TEST(ModelFiles, AnLfsPointerSuggestsPulling) {
  TestModel model;
  model.inputs.write("big", kLfsPointer);

  EXPECT_FALSE(model.cook_file("m.glb", kLfsPointer));
  EXPECT_THAT(model.reports(), ElementsAre(AllOf(StartsWith("m.glb: error:"), HasSubstr("git lfs pull"))));
  EXPECT_FALSE(model.cook(with_buffer("big") + R"(, "images": [{"uri": "big"}])"));
  EXPECT_THAT(model.reports(), ElementsAre(AllOf(HasSubstr("buffers[0].uri"), HasSubstr("git lfs pull")),
                                           AllOf(HasSubstr("images[0].uri"), HasSubstr("git lfs pull"))));
}

TEST(ModelFiles, TheBytesSayWhichFormAFileHas) {
  TestModel model;

  EXPECT_TRUE(model.cook_file("binary.gltf", glb(gltf(R"("buffers": [{"byteLength": 4}])"), "1234")));
  EXPECT_TRUE(model.cook_file("text.glb", "\xEF\xBB\xBF{\r\n\"asset\": {\"version\": \"2.0\"}\r\n}\r\n"));
}

TEST(ModelFiles, EveryTruncationOfAGlbIsAnError) {
  const std::string whole = glb(gltf(R"("buffers": [{"byteLength": 8}])"), "12345678");
  TestModel model;
  ASSERT_TRUE(model.cook_file("m.glb", whole));

  for (std::size_t size = 0; size < whole.size(); ++size) {
    std::string cut = whole.substr(0, size);
    EXPECT_FALSE(model.cook_file("m.glb", cut)) << size;
    if (size < 12) continue;
    EXPECT_THAT(model.reports(), ElementsAre(HasSubstr("truncated"))) << size;
    cut[8] = static_cast<char>(size);
    EXPECT_FALSE(model.cook_file("m.glb", cut)) << "with a header that agrees: " << size;
  }
}

TEST(ModelFiles, Gltf1IsRefusedByItsVersion) {
  TestModel model;
  std::string binary = glb("{}", "");
  binary[4] = 1;

  EXPECT_FALSE(model.cook_file("m.gltf", R"({"asset": {"version": "1.0"}, "nodes": {"a": {}}})"));
  EXPECT_THAT(model.reports(), ElementsAre(HasSubstr(R"(asset.version: this is glTF "1.0")")));
  EXPECT_FALSE(model.cook_file("m.glb", binary));
  EXPECT_THAT(model.reports(), ElementsAre(HasSubstr("glTF 1.0")));
}

TEST(ModelJson, AFaultHasItsLineAndColumnInTextButOnlyItsPathInAGlb) {
  const std::string json = gltf("\"nodes\": [{},\n  {\"mesh\": 7}]");
  TestModel model;

  EXPECT_FALSE(model.cook_file("m.gltf", json));
  EXPECT_THAT(model.reports(), ElementsAre("m.gltf:3: error: nodes[1].mesh: there is no meshes[7]; the file has 0"));
  EXPECT_EQ(model.diagnostics.all().at(0).location.column, 12U);
  EXPECT_FALSE(model.cook_file("m.glb", glb(json, "")));
  EXPECT_THAT(model.reports(), ElementsAre("m.glb: error: nodes[1].mesh: there is no meshes[7]; the file has 0"));
}

TEST(ModelJson, ASyntaxErrorHasItsPlace) {
  TestModel model;

  EXPECT_FALSE(model.cook("\"nodes\": [{}\n{}]"));
  EXPECT_THAT(model.reports(), ElementsAre(AllOf(StartsWith("m.gltf:2: error:"), HasSubstr("comma"))));
}

TEST(ModelJson, WholeNumbersMayHaveAFractionAndNullIsAbsent) {
  TestModel model;

  const auto cooked = model.cook(R"("nodes": [{"children": [1.0, 2e0], "mesh": null}, {}, {}])");

  ASSERT_TRUE(cooked);
  EXPECT_EQ(cooked->nodes.at(1).parent, 0);
  EXPECT_EQ(cooked->nodes.at(2).parent, 0);
}

TEST(ModelJson, TheLastOfRepeatedKeysWinsAndATinyNumberIsZero) {
  TestModel model;

  const auto cooked =
      model.cook(R"("nodes": [{"name": 1, "odd": 0, "name": "b", "scale": [1, 1.00000000001e-2147483639, 1]}])");

  EXPECT_EQ(cooked.value().nodes.at(0).name, "b");
  EXPECT_EQ(cooked->nodes.at(0).transform.scale, Vec3(1, 0, 1));
  EXPECT_THAT(model.reports(), ElementsAre(HasSubstr("warning: nodes[0].name: the key is repeated")));
}

TEST(ModelJson, WhatCannotBeReadIsAnErrorAndNotADefault) {
  const std::pair<std::string, const char*> cases[] = {
      {R"("nodes": {})", "nodes: must be an array"},
      {R"("nodes": [3])", "nodes[0]: must be an object"},
      {R"("nodes": [{"mesh": "0"}], "meshes": [{}])", "nodes[0].mesh: must be an index"},
      {R"("nodes": [{"mesh": 4294967296}], "meshes": [{}])", "there is no meshes[4294967296]"},
      {R"("nodes": [{"children": [-1]}])", "nodes[0].children[0]: there is no nodes[-1]"},
      {R"("nodes": [{"scale": [1, 1]}])", "nodes[0].scale: must have 3 numbers, not 2"},
      {R"("nodes": [{"scale": [1, null, 1]}])", "nodes[0].scale[1]: must be a number"},
      {R"("nodes": [{"scale": [1, 1e39, 1]}])", "nodes[0].scale[1]: is too large for a float"},
      {R"("nodes": [{"scale": [1, 9e308, 1]}])", "out of range"},
      {R"("nodes": [{"scale": [1, NaN, 1]}])", "m.gltf:2: error"},
      {R"("nodes": [{"name": "\uDC00"}])", "surrogate"},
      {R"("nodes": [{"extras": )" + std::string(100'000, '[') + std::string(100'000, ']') + "}]", "nest"},
      {R"("scene": 1, "scenes": [{}])", "scene: there is no scenes[1]; the file has 1"},
      {R"("scenes": [{"nodes": [0]}])", "scenes[0].nodes[0]: there is no nodes[0]"},
      {R"("meshes": [{"primitives": [{}]}])", R"(meshes[0].primitives[0]: "attributes" is missing)"},
      {R"("meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}])", "attributes.POSITION: there is no acc"},
      {R"("meshes": [{"primitives": [{"attributes": {}, "mode": 7}]}])", "mode: 7 is not one of 0, 1"},
      {R"("meshes": [{"primitives": [{"attributes": {}, "material": 0}]}])", "there is no materials[0]"},
      {R"("materials": [{"normalTexture": {"index": 0}}])", "normalTexture.index: there is no textures[0]"},
      {R"("materials": [{"alphaMode": "blend"}])", R"("blend" is not one of OPAQUE, MASK, BLEND)"},
      {R"("textures": [{"extensions": {"EXT_texture_webp": {"source": 0}}}])", "there is no images[0]"},
      {R"("images": [{}])", R"(images[0]: it must have either a "uri" or a "bufferView")"},
      {R"("buffers": [{"byteLength": 4}])", R"(buffers[0]: it has no "uri")"},
      {with_buffer("data:;base64,MTIz*A=="), "not valid base64"},
      {with_buffer("data:;base64,MTI="), "it has 2 of its 4 bytes"},
      {R"("extensionsRequired": ["ACME_gizmo"], "nodes": 1)",
       R"(extensionsRequired[0]: the model requires "ACME_gizmo")"},
      {R"("nodes": [{"extensions": {"KHR_lights_punctual": {"light": 0}}}])",
       "no extensions.KHR_lights_punctual.lights[0]"},
      {R"("cameras": [{"type": "perspective"}])", R"(cameras[0]: "perspective" is missing)"},
      {R"("skins": [{"joints": [0]}])", "skins[0].joints[0]: there is no nodes[0]"},
      {R"("animations": [{"channels": [{"sampler": 0, "target": {"path": "scale"}}]}])", "there is no samplers[0]"},
      {R"("nodes": [{"children": [0]}])", "nodes[0].children: the nodes form a cycle"},
      {R"("nodes": [{}, {"children": [2]}, {"children": [1, 0]}])", "cycle"},
      {R"("nodes": [{"children": [2]}, {"children": [2]}, {}])", "nodes[1].children[0]: nodes[2] is already a child"},
      {R"("nodes": [{"extras": {"kiln_id": "a/b"}}])", "nodes[0].extras.kiln_id: an id must be a string"},
      {R"("nodes": [{"extras": {"kiln_id": 5}}])", "nodes[0].extras.kiln_id: an id must be a string"},
      {R"("nodes": [{"extras": {"kiln_id": "a"}}, {"extras": {"kiln_id": "a"}}])", R"(nodes[0] has the id "a" too)"},
      {R"("nodes": [{"matrix": [3e38,3e38,0,0, 0,1,0,0, 0,0,1,0, 0,0,0,1]}])", "too large for a float"},
  };
  for (const auto& [members, expected] : cases) {
    TestModel model;
    EXPECT_FALSE(model.cook(members)) << expected;
    EXPECT_THAT(model.reports(), ElementsAre(HasSubstr(expected)));
  }
}

TEST(ModelJson, AnUnknownExtensionThatIsNotRequiredIsPassedOver) {
  TestModel model;

  EXPECT_TRUE(model.cook(R"("extensionsUsed": ["ACME_gizmo"], "nodes": [{"extensions": {"ACME_gizmo": [1]}}],
                            "extensionsRequired": ["KHR_lights_punctual", "KHR_materials_sheen"])"));
  EXPECT_THAT(model.reports(), IsEmpty());
}

// Views: a triangle's positions; the bytes 0, 1, 3; three floats, of which the last is NaN.
std::vector<std::string> faults_of(const std::string& primitive, const std::string& accessor) {
  TestModel model;
  EXPECT_FALSE(model.cook(R"("meshes": [{"primitives": [)" + primitive + R"(]}], "accessors": [)" + accessor + R"(,
         {"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}],
         "bufferViews": [{"buffer": 0, "byteLength": 36, "byteStride": 12},
           {"buffer": 0, "byteOffset": 36, "byteLength": 3}, {"buffer": 0, "byteOffset": 40, "byteLength": 12}])",
                          triangle_bytes() + bytes_of<char>({0, 1, 3, 0}) +
                              bytes_of<float>({0, 0, std::numeric_limits<float>::quiet_NaN()})));
  return model.reports();
}

TEST(ModelData, PositionsAreCheckedAgainstTheirBuffer) {
  const std::pair<std::string, const char*> cases[] = {
      {R"("bufferView": 0, "count": 4)", "accessors[0]: its 4 elements end at byte 48 of bufferViews[0], which has 36"},
      {R"("bufferView": 0, "count": 3, "byteOffset": 4)", "end at byte 40"},
      {R"("bufferView": 0, "count": 3, "byteOffset": -4)", "accessors[0].byteOffset: must be a whole number"},
      {R"("bufferView": 0, "count": 4611686018427387904)", "accessors[0].count: must be a whole number"},
      {R"("bufferView": 2, "count": 1)", "accessors[0]: element 0 is NaN"},
      {R"("count": 4000000000)", "the mesh is larger than the limit of 1024 MiB"},
      {R"("count": 50000000)", "more than the limit of 256 MiB"},
      {R"("count": 3, "sparse": {"count": 3, "indices": {"bufferView": 1, "componentType": 5121},
          "values": {"bufferView": 0}})",
       "accessors[0].sparse.indices: index 3 is past the accessor's 3 elements"},
      {R"("count": 3, "sparse": {"count": 2, "indices": {"bufferView": 1, "componentType": 5121},
          "values": {"bufferView": 2}})",
       "accessors[0].sparse.values: its 2 elements end at byte 24"},
  };
  for (const auto& [members, expected] : cases) {
    EXPECT_THAT(faults_of(R"({"attributes": {"POSITION": 0}}, {"attributes": {"POSITION": 0}})",
                          R"({"componentType": 5126, "type": "VEC3", )" + members + "}"),
                ElementsAre(HasSubstr(expected)));
  }
}

TEST(ModelData, APrimitivesAccessorsMustFitTogether) {
  const std::string bytes = R"({"bufferView": 1, "componentType": 5121, "type": "SCALAR", "count": 3})";

  EXPECT_THAT(
      faults_of(R"({"attributes": {"POSITION": 1}, "indices": 0})", bytes),
      ElementsAre("m.gltf:2: error: meshes[0].primitives[0].indices: index 3 is past the primitive's 3 vertices"));
  EXPECT_THAT(faults_of(R"({"attributes": {"POSITION": 1}, "indices": 1})", bytes),
              ElementsAre(HasSubstr("indices: its accessor must be a SCALAR")));
  EXPECT_THAT(faults_of(R"({"attributes": {"POSITION": 0}})", bytes), ElementsAre(HasSubstr("must be a VEC3")));
  EXPECT_THAT(faults_of(R"({"attributes": {"POSITION": 1, "NORMAL": 0}})",
                        R"({"bufferView": 0, "componentType": 5126, "type": "VEC3", "count": 2})"),
              ElementsAre(HasSubstr("attributes.NORMAL: it has 2 elements, but POSITION has 3")));
  EXPECT_THAT(faults_of(R"({"attributes": {"POSITION": 1, "TANGENT": 0}})",
                        R"({"bufferView": 0, "componentType": 5126, "type": "VEC4", "count": 3})"),
              ElementsAre(HasSubstr("its elements have 16 bytes, but the stride of bufferViews[0] is 12")));
}

TEST(ModelData, AStrideCannotMakeALengthOverflow) {
  TestModel model;

  EXPECT_FALSE(model.cook(R"("bufferViews": [{"buffer": 0, "byteLength": 4, "byteStride": 1073741824}])", "1234"));
  EXPECT_THAT(model.reports(), ElementsAre(HasSubstr("bufferViews[0].byteStride: must be a whole number from 0 to")));
}

TEST(ModelData, AViewMustLieInItsBuffer) {
  TestModel model;

  EXPECT_FALSE(model.cook(R"("bufferViews": [{"buffer": 0, "byteOffset": 2, "byteLength": 3}])", "1234"));
  EXPECT_THAT(model.reports(),
              ElementsAre("m.gltf:2: error: bufferViews[0]: it ends at byte 5 of buffers[0], which has 4"));
}

}  // namespace
}  // namespace kiln::test
