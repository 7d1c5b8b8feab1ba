// What World::on_section() and on_asset() tell. An event's texts last only for the call.
#pragma once

#include <compare>
#include <cstdint>
#include <string_view>

#include "kiln/field_types.hpp"
#include "kiln/hash.hpp"
#include "kiln/instances.hpp"

namespace kiln {

struct SectionEvent {
  enum class Kind { Loaded, Unloading };

  Kind kind = Kind::Loaded;
  Instance instance;
  std::string_view section;
};

struct AssetEvent {
  enum class Kind {
    Loaded,
    Replaced,  // the same path has other content now
    Unloading,
  };

  Kind kind = Kind::Loaded;
  Asset asset;
  std::string_view path;
  std::string_view type;  // such as "kiln.Mesh"; empty for plain bytes
  ContentHash content;    // assets with the same share their bytes
};

// For World::remove_listener(). Zero is none.
struct ListenerId {
  std::uint32_t id = 0;

  explicit operator bool() const { return id != 0; }
  friend auto operator<=>(const ListenerId&, const ListenerId&) = default;
};

}  // namespace kiln
