// What set an entity's values. Only `kiln trace` keeps it: otherwise every entity's history is null.
#pragma once

#include <cstdint>
#include <deque>
#include <mutex>
#include <optional>
#include <string>

#include "schema/schemas.hpp"
#include "source/json.hpp"

namespace kiln::baker {

// An entity's history is its latest setting. Instances share their prefab's part of the chain.
struct Setting {
  enum class Kind { Named, Bytes, Enabled, Removed };

  const Setting* previous = nullptr;
  const ComponentSchema* component = nullptr;
  Kind kind = Kind::Named;
  std::uint32_t offset = 0;  // of the bytes, in the component
  std::uint32_t size = 0;
  std::optional<SourceText> source;  // absent if a custom baker did it
  std::uint32_t source_offset = 0;
  std::string_view baker;
};

// Owns the settings. Safe to use from several threads.
class Histories {
 public:
  // Each makes `history` one longer, or more.
  void add(const Setting*& history, Setting setting);
  void add_whole(const Setting*& history, const ComponentSchema& component, JsonValue where);
  void add_merged(const Setting*& history, const ComponentSchema& component, JsonMember written);

 private:
  void add_fields(const Setting*& history, const ComponentSchema& component, const Record& record, std::uint32_t offset,
                  JsonValue object);

  std::mutex mutex_;
  std::deque<Setting> settings_;
};

}  // namespace kiln::baker
