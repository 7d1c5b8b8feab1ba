// A component under another's name: a Parent that is a buffer, a Transform that is a tag. Names are hashed and sorted,
// so mutations do not get there.
#include <gtest/gtest.h>

#include <algorithm>
#include <set>

#include "base/byte_stream.hpp"
#include "format/catalog_generated.h"
#include "format/pack_filters.hpp"
#include "format/section_generated.h"
#include "fuzz/play.hpp"
#include "fuzz/repair.hpp"
#include "fuzz/sample.hpp"
#include "fuzz/targets.hpp"

namespace kiln::fuzz {
namespace {

// One of each way to store a component.
constexpr std::string_view kImpostors[] = {"game.Stunned", "game.Health", "game.Team", "game.Follower",
                                           "game.Homing",  "game.Lever",  "game.Voice"};

std::set<std::string_view> component_names() {
  std::set<std::string_view> names = {"kiln.Destroyed", "kiln.Hidden", "kiln.Mirrored", "kiln.Orphan", "kiln.Unsaved"};
  for (const ComponentLayout& layout : sample_content().components()) names.insert(layout.name);
  return names;
}

// The two trade names, and all lists are sorted again.
class NameSwap {
 public:
  NameSwap(std::string_view one, std::string_view other) : one_(one), other_(other) {}

  FileMap output() const {
    FileMap files = sample_output();
    files["catalog.kiln"] = catalog(files["catalog.kiln"]);
    for (const SectionInfo& info : sample_content().sections(kSampleScene))
      replace_section(files, info.file, section(files.at(info.file)));
    return files;
  }

 private:
  std::string_view swapped(std::string_view name) const { return name == one_ ? other_ : name == other_ ? one_ : name; }

  std::string catalog(const std::string& before) const {
    std::string after = before;
    const auto place_of = [&](const void* part) { return static_cast<const char*>(part) - before.data(); };
    const auto point = [&](std::size_t from, std::size_t to) {
      format::set_value_at(edit_of(after), from, static_cast<std::uint32_t>(to - from));
    };
    const auto& list = *flatbuffers::GetRoot<format::Catalog>(&before[sizeof(format::Header)])->components();
    std::map<std::uint64_t, const format::Component*> sorted;
    for (const format::Component* component : list) {
      const std::string_view name = swapped(component->name()->string_view());
      sorted[hash_name(name)] = component;
      const std::size_t text = format::aligned(after.size());
      after.resize(text + 4);
      format::set_value_at(edit_of(after), text, static_cast<std::uint32_t>(name.size()));
      after.append(name) += '\0';
      point(place_of(reinterpret_cast<const flatbuffers::Table*>(component)->GetAddressOf(format::Component::VT_NAME)),
            text);
    }
    std::size_t slot = place_of(list.Data());
    for (const auto& [id, component] : sorted) point(std::exchange(slot, slot + 4), place_of(component));
    return repaired_catalog(after);
  }

  std::string section(std::string bytes) const {
    for (const format::Archetype* archetype :
         *flatbuffers::GetRoot<format::Section>(&bytes[sizeof(format::Header)])->archetypes()) {
      std::map<std::uint64_t, std::pair<std::size_t, std::size_t>> columns;  // the first of a chunk's, and how many
      std::size_t width = 0;
      for (const std::uint64_t id : *archetype->components()) {
        const ComponentLayout& layout = *std::ranges::find(sample_content().components(), id, &ComponentLayout::id);
        const std::size_t count = detail::part_count(layout) + (layout.enableable ? 1 : 0);
        columns[hash_name(swapped(layout.name))] = {std::exchange(width, width + count), count};
      }
      auto* ids = const_cast<std::uint64_t*>(archetype->components()->data());
      for (const auto& [id, range] : columns) *ids++ = id;
      auto* next = reinterpret_cast<format::Region*>(const_cast<std::uint8_t*>(archetype->columns()->Data()));
      const std::vector<format::Region> regions(next, next + archetype->columns()->size());
      for (std::size_t chunk = 0; chunk < regions.size(); chunk += width) {
        for (const auto& [id, range] : columns)
          next = std::copy_n(regions.data() + chunk + range.first, range.second, next);
      }
    }
    return bytes;
  }

  std::string_view one_;
  std::string_view other_;
};

TEST(Impostors, InBakedOutputDoNoHarm) {
  ASSERT_TRUE(play(Content::open(serve(NameSwap("game.Stunned", "game.Dazed").output()))));
  for (const std::string_view impostor : kImpostors) {
    for (const std::string_view name : component_names())
      EXPECT_NO_THROW(play(Content::open(serve(NameSwap(impostor, name).output())))) << impostor << " as " << name;
  }
}

// With the layout at that position under the name. Empty if there are not that many.
std::string with_layout_named(std::string_view save, std::size_t position, std::string_view name) {
  constexpr std::size_t kOriginSize = 44;
  detail::ByteReader in(save.substr(kOriginSize));
  detail::ByteWriter out{std::string(save.substr(0, kOriginSize))};
  const auto rest_after = [](std::string_view whole, std::string_view part) {
    return whole.substr(part.data() + part.size() - whole.data());
  };
  const std::uint64_t count = in.count();
  if (position >= count) return {};
  out.count(count);
  for (std::size_t index = 0; index < position; ++index) out.text(in.text());
  const std::string_view layout = in.text();
  detail::ByteWriter renamed;
  renamed.text(name);
  out.text(renamed.bytes.append(rest_after(layout, detail::ByteReader(layout).text())));
  return out.bytes.append(rest_after(save, layout));
}

TEST(Impostors, InASaveDoNoHarm) {
  const std::string save = kSave.seeds().at(1);
  std::size_t restored = 0;
  for (const std::string_view name : component_names()) {
    for (std::size_t position = 0;; ++position) {
      const std::string forged = with_layout_named(save, position, name);
      if (forged.empty()) break;
      EXPECT_NO_THROW(restored += kSave.run(forged) ? 1 : 0) << "layout " << position << " as " << name;
    }
  }
  EXPECT_GT(restored, 0);
}

}  // namespace
}  // namespace kiln::fuzz
