// Reads the values that have no fields of their own.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "schema/model.hpp"
#include "schema/read_value.hpp"

namespace kiln::baker {

// A value that is in error is reported, and its bytes are left as they were.
class LeafReader {
 public:
  LeafReader(const Compound& owner, const Member& member, References& references, Diagnostics& diagnostics)
      : owner_(owner), member_(member), references_(references), diagnostics_(diagnostics) {}

  // One value of the member, which is no struct.
  void read(JsonValue json, std::byte* value);

  // A kiln.Quat, from the three angles under `key`.
  void read_euler(std::string_view key, JsonValue json, std::byte* value);

  // Reports anything but an array of that length. `key` names the value in the message.
  bool expect_array(std::string_view key, JsonValue json, std::size_t length, std::string_view of_what);

 private:
  std::string subject() const;
  [[gnu::cold]] void report(JsonValue json, std::string_view problem);
  [[gnu::cold]] void report_length(std::string_view key, JsonValue json, std::size_t length, std::string_view of_what);
  template <class Number, class Wide>
  [[gnu::cold]] void report_range(JsonValue json, Wide number);
  bool expect_string(JsonValue json);

  template <class Number>
  bool read_bounded(JsonValue json, Number& number);
  void read_floats(JsonValue json, std::byte* value);
  std::optional<std::int64_t> read_enumerator(JsonValue json);
  [[gnu::cold]] std::optional<std::int64_t> read_respelled_enumerator(JsonValue json);
  std::optional<std::int64_t> read_enum_number(JsonValue json);
  std::optional<std::int64_t> read_flags(JsonValue json);
  void read_text(JsonValue json, std::byte* value);
  void read_reference(JsonValue json, std::byte* value);

  const Compound& owner_;
  const Member& member_;
  References& references_;
  Diagnostics& diagnostics_;
};

// For a name that matched none exactly. Warns if it is one of `names` in another letter case or normal form.
std::optional<std::size_t> accept_respelled(JsonValue typed, std::span<const std::string_view> names,
                                            Diagnostics& diagnostics);

// The nearest name, or else a list of all if they are few: for the end of a message.
std::string suggest_or_list(std::string_view typed, std::span<const std::string_view> names);

}  // namespace kiln::baker
