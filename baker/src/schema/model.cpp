#include "schema/model.hpp"

#include <algorithm>

namespace kiln::baker {

const Attribute* Definition::attribute(std::string_view wanted) const {
  const auto found = std::ranges::find(attributes, wanted, &Attribute::name);
  return found == attributes.end() ? nullptr : &*found;
}

std::string_view type_name(FieldKind kind) {
  constexpr std::string_view kNames[] = {
      "bool",      "byte",        "ubyte",     "short",      "ushort",    "int",       "uint",
      "long",      "ulong",       "float",     "double",     "kiln.Vec2", "kiln.Vec3", "kiln.Vec4",
      "kiln.Quat", "kiln.Entity", "kiln.Link", "kiln.Asset", "kiln.Name", "string",    "struct"};
  return kNames[static_cast<std::size_t>(kind)];
}

std::string qualified(std::string_view scope, std::string_view name) {
  return std::string(scope).append(scope.empty() ? "" : ".").append(name);
}

std::string_view scope_of(std::string_view full_name) {
  const std::size_t dot = full_name.rfind('.');
  return full_name.substr(0, dot == std::string_view::npos ? 0 : dot);
}

std::string_view short_name(std::string_view full_name) {
  return full_name.substr(full_name.rfind('.') + 1);
}

std::vector<std::string_view> split_names(std::string_view list) {
  std::vector<std::string_view> names;
  for (std::size_t start = 0; !list.empty() && start <= list.size();) {
    std::string_view name = list.substr(start, list.find(',', start) - start);
    start += name.size() + 1;
    while (name.starts_with(' ')) name.remove_prefix(1);
    while (name.ends_with(' ')) name.remove_suffix(1);
    names.push_back(name);
  }
  return names;
}

}  // namespace kiln::baker
