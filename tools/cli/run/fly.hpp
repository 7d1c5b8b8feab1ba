// `kiln run --fly`.
#pragma once

#include <string_view>

#include "commands/commands.hpp"
#include "kiln/content.hpp"
#include "kiln/executor.hpp"

namespace kiln::cli {

ExitStatus fly_through(const Content& content, std::string_view scene, const RunCommand& command, Executor& executor);

}  // namespace kiln::cli
