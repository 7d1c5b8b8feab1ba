// The changes between two versions of a glTF model, in either of its forms.
#pragma once

#include <string_view>

#include "kiln/baker/diff.hpp"

namespace kiln::baker::vcs {

// Whether it is a GLB, or JSON with glTF's "asset".
bool looks_like_model(std::string_view bytes);

DiffReport diff_models(const FileVersion& before, const FileVersion& after, const DiffOptions& options);

}  // namespace kiln::baker::vcs
