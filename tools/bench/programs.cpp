#include "programs.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <iomanip>
#include <map>
#include <optional>
#include <sstream>
#include <stdexcept>

namespace kiln::bench {
namespace {

int launcher_socket = -1;

struct LaunchReport {
  std::size_t peak_bytes = 0;
  std::optional<std::size_t> failed;  // the index of a command
};

bool send_whole(int socket, const void* bytes, std::size_t size) {
  return send(socket, bytes, size, MSG_NOSIGNAL) == static_cast<ssize_t>(size);
}

bool receive_whole(int socket, void* bytes, std::size_t size) {
  return recv(socket, bytes, size, MSG_WAITALL) == static_cast<ssize_t>(size);
}

std::optional<pid_t> start_program(CommandLine& command, const std::string& output) {
  std::vector<char*> arguments;
  arguments.reserve(command.size() + 1);
  for (std::string& word : command) arguments.push_back(word.data());
  arguments.push_back(nullptr);

  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, output.c_str(), O_WRONLY | O_CREAT | O_APPEND, 0666);
  posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, "/dev/null", O_WRONLY, 0);
  pid_t child = 0;
  const int error = posix_spawnp(&child, arguments[0], &actions, nullptr, arguments.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  return error == 0 ? std::optional(child) : std::nullopt;
}

// A request is how many run at a time, the output, and then each command's length and words.
LaunchReport launch(std::istringstream request) {
  std::size_t at_a_time = 0;
  std::string output;
  request >> at_a_time >> std::quoted(output);

  LaunchReport report;
  std::map<pid_t, std::size_t> running;
  const auto wait_for_one = [&] {
    int status = 0;
    rusage usage{};
    const auto ended = running.extract(wait4(-1, &status, 0, &usage));
    if (ended.empty()) _exit(EXIT_FAILURE);
    if (status != 0) report.failed = ended.mapped();
    report.peak_bytes = std::max(report.peak_bytes, static_cast<std::size_t>(usage.ru_maxrss) * 1024);
  };
  for (std::size_t index = 0, length = 0; !report.failed && request >> length; ++index) {
    CommandLine command(length);
    for (std::string& word : command) request >> std::quoted(word);
    if (running.size() == at_a_time) wait_for_one();
    if (const std::optional<pid_t> child = start_program(command, output)) {
      running[*child] = index;
    } else {
      report.failed = index;
    }
  }
  while (!running.empty()) wait_for_one();
  return report;
}

[[noreturn]] void serve_launches(int socket) {
  for (std::size_t size = 0; receive_whole(socket, &size, sizeof size);) {
    std::string request(size, ' ');
    if (!receive_whole(socket, request.data(), size)) break;
    const LaunchReport report = launch(std::istringstream(request));
    if (!send_whole(socket, &report, sizeof report)) break;
  }
  _exit(EXIT_SUCCESS);
}

}  // namespace

bool is_on_path(const std::string& program) {
  const char* path = std::getenv("PATH");
  std::istringstream folders(path != nullptr ? path : "");
  for (std::string folder; std::getline(folders, folder, ':');) {
    if (access(fmt::format("{}/{}", folder, program).c_str(), X_OK) == 0) return true;
  }
  return false;
}

void start_launcher() {
  std::array<int, 2> ends{};
  const pid_t child = socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) == 0 ? fork() : -1;
  if (child < 0) throw std::runtime_error("cannot start the process that launches programs");
  close(ends[child == 0 ? 0 : 1]);
  if (child == 0) serve_launches(ends[1]);
  launcher_socket = ends[0];
}

std::size_t run_programs(std::span<const CommandLine> commands, std::size_t at_a_time,
                         const std::filesystem::path& output) {
  std::ostringstream words;
  words << at_a_time << ' ' << std::quoted(output.native());
  for (const CommandLine& command : commands) {
    words << ' ' << command.size();
    for (const std::string& word : command) words << ' ' << std::quoted(word);
  }
  const std::string request = words.str();
  const std::size_t size = request.size();
  LaunchReport report;
  if (!send_whole(launcher_socket, &size, sizeof size) || !send_whole(launcher_socket, request.data(), size) ||
      !receive_whole(launcher_socket, &report, sizeof report)) {
    throw std::runtime_error("the process that launches programs has gone");
  }
  if (report.failed) throw std::runtime_error(fmt::format("this failed: {}", fmt::join(commands[*report.failed], " ")));
  return report.peak_bytes;
}

}  // namespace kiln::bench
