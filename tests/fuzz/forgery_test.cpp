// Files that no accident and few mutations would make: their checksums are right, and they ask for far more than they
// hold, or hold what cannot be.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "format/catalog_generated.h"
#include "format/columns.hpp"
#include "format/pack_filters.hpp"
#include "format/save.hpp"
#include "format/section_generated.h"
#include "fuzz/play.hpp"
#include "fuzz/repair.hpp"
#include "fuzz/sample.hpp"
#include "kiln/components.hpp"
#include "kiln/saves.hpp"

namespace kiln::fuzz {
namespace {

using testing::HasSubstr;

std::string file_with(format::Magic magic, const flatbuffers::FlatBufferBuilder& builder) {
  const format::Header header{.magic = magic, .directory_size = builder.GetSize()};
  return std::string(reinterpret_cast<const char*>(&header), sizeof header)
      .append(reinterpret_cast<const char*>(builder.GetBufferPointer()), builder.GetSize());
}

// Empty if it loads, with every column opened.
std::string load_error(const FileMap& output) {
  const Result<Content> content = Content::open(serve(output), Checksums::OnLoad);
  World world;
  const Result<Instance> instance = content ? world.load(*content, kSampleScene) : content.error();
  return instance ? "" : instance.error().message;
}

// One archetype of one component, whose chunks all have their column at the start of the body.
struct ForgedSection {
  std::string_view component;
  std::vector<format::Chunk> chunks;
  std::string column;
  bool has_ids = true;

  FileMap output() const {
    std::uint64_t rows = 0;
    for (const format::Chunk& chunk : chunks) rows += chunk.rows();
    const std::vector<std::uint64_t> components = {hash_name(component)};
    const std::vector<std::uint64_t> none;
    const std::vector<format::Region> regions(column.empty() ? 0 : chunks.size(), {0, column.size(), 0});
    const format::TextTable ids({format::aligned(column.size()), has_ids ? 16 * rows : 0, 0}, rows);
    const format::TextTable names;
    flatbuffers::FlatBufferBuilder builder;
    const std::vector archetypes = {format::CreateArchetypeDirect(builder, &components, &chunks, &regions)};
    builder.Finish(format::CreateSectionDirect(builder, &archetypes, &none, &none, &none, &ids, &names));

    std::string file = file_with(format::kSectionMagic, builder);
    file.append(-file.size() % 64, '\0').append(column);
    file.append(-file.size() % 64 + ids.region().size(), '\0');
    FileMap files = sample_output();
    replace_section(files, sample_content().sections(kSampleScene).back().file, file);
    return files;
  }
};

template <class T>
std::string column_with(const std::vector<T>& values) {
  return std::string(Bytes::adopt(values).text());
}

TEST(ForgedSections, CannotHaveEntitiesThatCostNoBytes) {
  ForgedSection tags{"kiln.Disabled", {{4096, 0}}};
  EXPECT_EQ(load_error(tags.output()), "");
  tags.chunks.resize(10000, {4096, 0});
  tags.has_ids = false;
  EXPECT_THAT(load_error(tags.output()), HasSubstr("its ids or names do not fit it"));
}

TEST(ForgedSections, CannotShareBytesBetweenColumnsOrBuffers) {
  ForgedSection places{"kiln.WorldTransform", {{100, 0}}, std::string(100 * sizeof(WorldTransform), '\0')};
  EXPECT_EQ(load_error(places.output()), "");
  places.chunks.resize(2, {100, 0});
  EXPECT_THAT(load_error(places.output()), HasSubstr("its columns overlap"));

  const auto weights = [](format::BufferRange second) {
    std::vector<format::BufferRange> ranges = {{0, 2}, second};
    ranges.resize(8 + 2);  // to the heap, and then four floats
    return ForgedSection{"kiln.MorphWeight", {{2, 0}}, column_with(ranges)}.output();
  };
  EXPECT_EQ(load_error(weights({2, 2})), "");
  EXPECT_THAT(load_error(weights({0, 4})), HasSubstr("a buffer of kiln.MorphWeight runs past its heap"));
}

TEST(ForgedSections, CannotHaveABoolOfTwo) {
  for (const std::uint32_t rows : {2, 150}) {
    for (const std::uint32_t row : {0U, rows / 2, rows - 1}) {
      ForgedSection animators{"kiln.Animator", {{rows, 0}}, std::string(rows * sizeof(Animator), '\0')};
      animators.column[row * sizeof(Animator) + offsetof(Animator, speed)] = 2;
      char& loop = animators.column[row * sizeof(Animator) + offsetof(Animator, loop)];
      loop = 1;
      EXPECT_EQ(load_error(animators.output()), "");
      loop = 2;
      EXPECT_THAT(load_error(animators.output()), HasSubstr("a bool of kiln.Animator is neither true nor false"));
    }
  }
}

TEST(ForgedSections, WithACycleOfParentsFailVerificationAndDoNoHarm) {
  using Scope = format::Reference::Scope;
  ForgedSection cycle{
      "kiln.Parent", {{2, 1}}, column_with<format::Reference>({{1, Scope::Section}, {0, Scope::Section}})};
  const Result<Content> content = Content::open(serve(cycle.output()));
  ASSERT_EQ(content->verify().size(), 1);
  EXPECT_THAT(content->verify()[0].message, HasSubstr("an entity is not below its parent"));
  EXPECT_FALSE(play(content));

  cycle.chunks = {{2, UINT32_MAX}};
  EXPECT_THAT(load_error(cycle.output()), HasSubstr("a chunk has an impossible depth"));
}

// Its assets all have one path, and its scene lists one section that often.
FileMap forged_catalog(std::size_t repeats, const std::string& path) {
  flatbuffers::FlatBufferBuilder builder;
  const format::ContentName content(1, 2);
  const auto text = builder.CreateString(path);
  const std::vector assets(repeats, format::CreateAsset(builder, hash_name(path), text, -1, &content, 1));
  const std::vector sections(repeats, format::CreateSectionEntry(builder, text, &content, 1, 0, 1));
  const std::vector scenes = {format::CreateSceneDirect(builder, "a.scene.json", &sections)};
  const std::vector<flatbuffers::Offset<format::Component>> components;
  const std::vector<flatbuffers::Offset<format::BlobType>> types;
  const std::vector<format::Move> moves;
  const auto scene_list = builder.CreateVector(scenes);
  const auto asset_list = builder.CreateVector(assets);
  const auto component_list = builder.CreateVector(components);
  const auto type_list = builder.CreateVector(types);
  builder.Finish(format::CreateCatalog(builder, scene_list, asset_list, component_list, type_list,
                                       builder.CreateVectorOfStructs(moves)));
  return {{"catalog.kiln", repaired_catalog(file_with(format::kCatalogMagic, builder))}};
}

TEST(ForgedCatalogs, CannotMultiplyATextOrASection) {
  EXPECT_THAT(load_error(forged_catalog(1000, std::string(10000, 'a'))), HasSubstr("the same texts and lists over"));
  EXPECT_THAT(load_error(forged_catalog(1000, "a")), HasSubstr("a.scene.json has a section twice"));
}

// serve() also ends the process on any name but a baked file's.
TEST(ForgedCatalogs, NameNoFileButByItsHash) {
  const Content content = *Content::open(serve(forged_catalog(1, "../secret")));
  EXPECT_THAT(content.bytes(Asset::of("../secret")).error().message,
              testing::StartsWith("blobs/00000000000000010000000000000002.kblob"));
  EXPECT_EQ(content.verify().size(), 2);
  for (const char* name : {"../secret", "/secret", "blobs/00000000000000010000000000000002.kblob/../../../secret"})
    EXPECT_THAT(content.file(name).error().message, HasSubstr("is not the name of a baked file"));
}

Bytes save_of_copies(std::size_t count) {
  World world;
  std::vector<Entity> roots(count);
  world.spawn(*world.load_prefab(sample_content(), kSampleScene), roots);
  return *save(world);
}

TEST(RestoreLimit, IsNamedAndCanBeRaised) {
  const Bytes saved = save_of_copies(100);
  World world;
  const auto refused = restore(world, sample_content(), saved.span(), {.memory_limit = 100'000});
  ASSERT_FALSE(refused);
  EXPECT_EQ(refused.error().code, ErrorCode::Limit);
  EXPECT_THAT(refused.error().message, HasSubstr("the limit of 100000 bytes (memory_limit)"));
  EXPECT_EQ(world.entity_count(), 0);

  EXPECT_TRUE(restore(world, sample_content(), saved.span(), {.memory_limit = 1'000'000}));
  EXPECT_EQ(world.entity_count(), 100 * 11);
}

TEST(RestoreLimit, ByDefaultRefusesASmallSaveOfMillionsOfEntities) {
  // It ends with one owner, which is the first prefab with no key, and no differences.
  std::string body(save_of_copies(1).text().substr(sizeof(format::SaveHeader)));
  ASSERT_TRUE(body.ends_with(std::string_view("\1\1\0\0", 4)));
  body.replace(body.size() - 4, 4, "\x80\x80\x40");
  for (int owner = 0; owner < 1 << 20; ++owner) body.append("\1\0", 2);
  body += '\0';
  const format::SaveHeader header{.body_size = body.size(), .checksum = checksum(view_of(body))};
  body.insert(0, reinterpret_cast<const char*>(&header), sizeof header);

  World world;
  EXPECT_EQ(restore(world, sample_content(), view_of(body)).error().code, ErrorCode::Limit);
  EXPECT_EQ(world.entity_count(), 0);
}

}  // namespace
}  // namespace kiln::fuzz
