// Writes enums, structs and components.
#pragma once

#include "schema/generate/cpp_text.hpp"
#include "schema/model.hpp"

namespace kiln::baker {

void write_enum(const EnumType& type, CppText& out);

// For a struct or a component.
void write_struct(const Compound& compound, CppText& out);

void write_component_traits(const Compound& compound, const ComponentLayout& layout, CppText& out);

}  // namespace kiln::baker
