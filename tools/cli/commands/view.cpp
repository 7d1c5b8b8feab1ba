#include "commands/view.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <cerrno>

#include "this_program.hpp"
#include "view_options.hpp"

namespace kiln::cli {
namespace {

constexpr const char* kViewer = "kiln-view";

std::string viewer_program() {
  std::error_code ignored;
  const std::filesystem::path beside = this_program().replace_filename(kViewer);
  return beside.is_absolute() && exists(beside, ignored) ? beside.string() : kViewer;
}

}  // namespace

ExitStatus execute(const ViewCommand& command) {
  std::vector<std::string> words = command.options;
  words.insert(words.end(), {"--", command.baked});
  read_view_options(words);  // wrong usage is the same with or without the viewer

  std::string program = viewer_program();
  std::vector<char*> arguments = {program.data()};
  for (std::string& word : words) arguments.push_back(word.data());
  arguments.push_back(nullptr);
  execvp(program.c_str(), arguments.data());

  const std::error_code error(errno, std::generic_category());
  if (error != std::errc::no_such_file_or_directory)
    throw Failure(fmt::format("cannot start {}: {}", program, error.message()));
  throw Failure(
      "kiln-view is neither beside kiln nor on the PATH. It needs SDL2, libepoxy and Dear ImGui: in Kiln's source "
      "folder, run `tools/install-packages view && cmake --preset release && cmake --build --preset release -t "
      "kiln-view`");
}

}  // namespace kiln::cli
