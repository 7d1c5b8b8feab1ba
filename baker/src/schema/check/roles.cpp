#include "schema/check/roles.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

namespace kiln::baker {
namespace {

// What is wrong with the member, to follow its name in a message. Empty if nothing is.
std::string_view problem_in_component(const Member& member) {
  if (member.is_union) return "is a union, which a component cannot hold; use one component for each case";
  if (member.vector) {
    return "is a vector, but a component has a fixed size; use a (buffer) component for a list on each entity, a "
           "struct with a fixed array, or a kiln.Asset that names a blob";
  }
  if (member.shape == BlobShape::Table) {
    return "is a table, but a component has a fixed size; use a struct, or a kiln.Asset that names a blob";
  }
  if (member.shape == BlobShape::String && !member.has("capacity")) {
    return "is a string, but a component has a fixed size; use kiln.Name, or add (capacity: 32) to keep the text "
           "inline";
  }
  if (member.optional)
    return "is optional, but a component has every field; give it a default, or a component of its own";
  return {};
}

std::string_view problem_in_blob(const Member& member) {
  if (member.is_union)
    return "is a union, which a blob cannot hold; use one table field for each case, and give only one";
  if (member.shape == BlobShape::Table && member.compound->has("component")) {
    return "is a component, which a blob cannot hold; declare a struct or a plain table for it";
  }
  return {};
}

void remove_problems(Compound& compound, std::string_view (*problem_of)(const Member&), SchemaText& text) {
  std::erase_if(compound.members, [&](const Member& member) {
    const std::string_view problem = problem_of(member);
    if (problem.empty()) return false;
    text.error(member.place, fmt::format("{}.{} {}", compound.name, member.name, problem));
    compound.damaged = true;
    return true;
  });
}

void check_namespaces(const SchemaModel& model, SchemaText& text) {
  std::vector<const TypeDefinition*> types;
  types.reserve(model.enums.size() + model.compounds.size());
  for (const EnumType& type : model.enums) types.push_back(&type);
  for (const Compound& compound : model.compounds) types.push_back(&compound);
  std::set<std::string_view> scopes;
  for (const TypeDefinition* type : types) {
    for (std::string_view scope = type->scope; !scope.empty(); scope = scope_of(scope)) scopes.insert(scope);
  }
  std::set<std::string_view> names;
  for (const TypeDefinition* type : types) {
    if (type->scope == "kiln" && !model.files[type->file].builtin) {
      text.error(type->place, fmt::format("the namespace kiln is Kiln's own; declare {} in another", type->name));
    } else if (scopes.contains(type->full_name) || !names.insert(type->full_name).second) {
      // FlatBuffers keeps enums, tables and namespaces apart, but C++ does not.
      text.error(type->place,
                 fmt::format("{} is also the name of an enum or a namespace; rename one", type->full_name));
    }
  }
}

}  // namespace

void assign_roles(SchemaModel& model, SchemaText& text) {
  std::map<const Compound*, Compound*> unused;
  std::vector<Compound*> reached;
  check_namespaces(model, text);
  for (Compound& compound : model.compounds) {
    if (compound.role != Role::Unused) continue;
    if (compound.has("component")) {
      compound.role = Role::Component;
      std::ranges::sort(compound.members, {}, &Member::place);  // (id) orders a table's slots, not a struct's members
      remove_problems(compound, problem_in_component, text);
    } else if (compound.has("blob")) {
      reached.push_back(&compound);
    } else {
      unused[&compound] = &compound;
    }
  }
  for (std::size_t next = 0; next < reached.size(); ++next) {
    Compound& compound = *reached[next];
    compound.role = Role::BlobTable;
    remove_problems(compound, problem_in_blob, text);
    for (const Member& member : compound.members) {
      if (auto node = unused.extract(member.compound)) reached.push_back(node.mapped());
    }
  }
}

}  // namespace kiln::baker
