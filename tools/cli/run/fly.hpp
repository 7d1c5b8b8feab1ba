// `kiln run --fly`.
#pragma once

#include <string_view>

#include "failure.hpp"
#include "kiln/content.hpp"
#include "kiln/executor.hpp"
#include "run/fly_options.hpp"
#include "run/frames.hpp"

namespace kiln::cli {

ExitStatus fly_through(const Content& content, std::string_view scene, const FlyOptions& options, const Frames& frames,
                       Executor& executor);

}  // namespace kiln::cli
