// How names, types and values are spelled in C++.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "schema/model.hpp"

namespace kiln::baker {

// With a trailing underscore if it is a keyword or a well-known macro. The other names here also avoid those that
// generated code uses itself.
std::string cpp_name(std::string_view name);

// For a field of a blob's table, in its view and in its draft.
std::string cpp_accessor_name(const Member& member);

// "a.b" gives "a::b".
std::string cpp_namespace(std::string_view scope);

// "Health", and "::game::Health", which no member can hide.
std::string cpp_short_name(const EnumType& type);
std::string cpp_short_name(const Compound& compound);
std::string cpp_full_name(const EnumType& type);
std::string cpp_full_name(const Compound& compound);

// The type of one value of a kind other than Text and Struct.
std::string cpp_type(FieldKind kind);

// The type of one of the member's values, and of the member itself, which may be a fixed array of them.
std::string cpp_element_type(const Member& member);
std::string cpp_member_type(const Member& member);

std::string cpp_integer(std::int64_t value, FieldKind kind);
std::string cpp_string(std::string_view text);

// An initialiser for the default of a member that is a value.
std::string cpp_default(const Member& member);

}  // namespace kiln::baker
