#include "run_git.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <string_view>
#include <system_error>

#include "failure.hpp"

namespace kiln::cli {
namespace {

std::vector<char*> as_c_strings(std::vector<std::string>& texts) {
  std::vector<char*> pointers;
  pointers.reserve(texts.size() + 1);
  for (std::string& text : texts) pointers.push_back(text.data());
  pointers.push_back(nullptr);
  return pointers;
}

// Traces would be mixed with the output.
std::vector<std::string> environment_for_git() {
  std::vector<std::string> variables = {"LC_ALL=C"};
  for (char** at = environ; *at != nullptr; ++at) {
    const std::string_view variable = *at;
    if (!variable.starts_with("LC_ALL=") && !variable.starts_with("GIT_TRACE")) variables.emplace_back(variable);
  }
  return variables;
}

std::string read_until_closed(int descriptor) {
  std::string text;
  std::array<char, 1 << 14> piece{};
  while (true) {
    const ssize_t size = read(descriptor, piece.data(), piece.size());
    if (size > 0) text.append(piece.data(), static_cast<std::size_t>(size));
    if (size == 0 || (size < 0 && errno != EINTR)) return text;
  }
}

Failure git_not_started(int error) {
  return Failure("cannot run git: " + std::generic_category().message(error));
}

}  // namespace

GitResult run_git(std::vector<std::string> arguments) {
  arguments.insert(arguments.begin(), "git");
  std::vector<std::string> variables = environment_for_git();
  std::array<int, 2> ends{};
  if (pipe2(ends.data(), O_CLOEXEC) != 0) throw git_not_started(errno);

  posix_spawn_file_actions_t files;
  posix_spawn_file_actions_init(&files);
  posix_spawn_file_actions_adddup2(&files, ends[1], STDOUT_FILENO);
  posix_spawn_file_actions_adddup2(&files, ends[1], STDERR_FILENO);
  pid_t process = 0;
  const int error =
      posix_spawnp(&process, "git", &files, nullptr, as_c_strings(arguments).data(), as_c_strings(variables).data());
  posix_spawn_file_actions_destroy(&files);
  close(ends[1]);
  std::string output = read_until_closed(ends[0]);
  close(ends[0]);
  if (error != 0) throw git_not_started(error);

  int status = 0;
  while (waitpid(process, &status, 0) < 0 && errno == EINTR) {
  }
  return {WIFEXITED(status) ? WEXITSTATUS(status) : -1, std::move(output)};
}

}  // namespace kiln::cli
