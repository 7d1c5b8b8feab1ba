// Describes blobs as the runtime knows them.
#pragma once

#include <vector>

#include "schema/model.hpp"
#include "schema/name_index.hpp"
#include "schema/schemas.hpp"

namespace kiln::baker {

// In the order of `index`. The model must be free of errors.
std::vector<BlobSchema> describe_blobs(SchemaModel& model, const NameIndex& index);

}  // namespace kiln::baker
