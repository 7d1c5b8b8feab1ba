#include "export/float_accessors.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <string_view>
#include <utility>

#include "kiln/baker/json_writer.hpp"

namespace kiln::cli {

Result<std::uint32_t> FloatAccessors::add(Kind kind, std::span<const float> numbers) {
  constexpr int kFloatComponents = 5126;
  constexpr std::array<std::pair<std::string_view, std::size_t>, 5> kElements = {
      {{"SCALAR", 1}, {"SCALAR", 1}, {"VEC3", 3}, {"VEC4", 4}, {"MAT4", 16}}};

  if (!std::ranges::all_of(numbers, [](float number) { return std::isfinite(number); })) {
    return Error{ErrorCode::Limit, "a number is infinite or NaN"};
  }
  const std::span bytes(reinterpret_cast<const std::uint8_t*>(numbers.data()), numbers.size_bytes());
  std::string key(reinterpret_cast<const char*>(bytes.data()), bytes.size());
  key += static_cast<char>(kind);
  const auto [entry, is_new] = known_.try_emplace(std::move(key));
  if (!is_new) return entry->second;

  const auto [type, width] = kElements[static_cast<std::size_t>(kind)];
  std::string text;
  baker::JsonWriter json(text);
  json.begin_object().key("bufferView").uint64(file_.add_view(bytes, GlbFile::ViewUse::Data));
  json.key("componentType").int64(kFloatComponents).key("type").string(type);
  json.key("count").uint64(numbers.size() / width);
  if (kind == Kind::Times) {
    json.key("min").begin_array().number(double{numbers.front()}).end_array();
    json.key("max").begin_array().number(double{numbers.back()}).end_array();
  }
  json.end_object();
  return entry->second = file_.add("accessors", text);
}

}  // namespace kiln::cli
