// The ids by which scenes address a model's nodes.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "import/raw_model.hpp"

namespace kiln::baker {

// A node's kiln_id, else its name. Namesakes are told apart by their mesh's name, else by their nearest ancestor with
// an id of its own, else by their content: see unique_names(). `mesh_names` are the unique ones.
std::vector<std::string> node_ids(const RawModel& model, std::span<const std::string> mesh_names);

}  // namespace kiln::baker
