// Writes the views, drafts and layouts of blobs.
#pragma once

#include <span>

#include "schema/generate/cpp_text.hpp"
#include "schema/model.hpp"

namespace kiln::baker {

// The tables may name each other in any order.
void write_blob_tables(std::span<const Compound* const> tables, CppText& out);

void write_blob_traits(const Compound& root, CppText& out);

}  // namespace kiln::baker
