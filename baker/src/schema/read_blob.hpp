// Turns the JSON that people write for a blob into its bytes: the same as write_blob() gives for an equal draft.
#pragma once

#include "kiln/bytes.hpp"
#include "schema/read_value.hpp"

namespace kiln::baker {

// The bytes are of no use if an error was reported.
Bytes read_blob(JsonValue value, const BlobSchema& type, References& references, Diagnostics& diagnostics);

}  // namespace kiln::baker
