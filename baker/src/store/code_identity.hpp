// Hashes of the code that runs steps. A result is only ever used by code with the same hash as that which made it.
#pragma once

#include "kiln/hash.hpp"

namespace kiln::baker {

// Of Kiln's sources, and of the libraries that baked bytes pass through. It is the same in every program that is built
// from them, in any folder and by any compiler.
ContentHash kiln_identity();

// Of this program and all that it has loaded, wherever in those its custom bakers are.
ContentHash program_identity();

}  // namespace kiln::baker
