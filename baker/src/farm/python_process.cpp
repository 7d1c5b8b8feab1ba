#include "farm/python_process.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <poll.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <vector>

namespace kiln::baker {
namespace {

std::vector<char*> environment_without_secrets() {
  std::vector<char*> variables;
  for (char** variable = environ; *variable != nullptr; ++variable) {
    if (!std::string_view(*variable).starts_with("KILN_REMOTE_CACHE")) variables.push_back(*variable);
  }
  variables.push_back(nullptr);
  return variables;
}

// In a group of its own, so that Ctrl-C reaches only the bake. Zero if it fails.
pid_t spawn_python(std::string python, std::string code, int socket) {
  posix_spawn_file_actions_t files;
  posix_spawn_file_actions_init(&files);
  posix_spawn_file_actions_adddup2(&files, socket, STDIN_FILENO);
  posix_spawn_file_actions_adddup2(&files, socket, STDOUT_FILENO);
  posix_spawn_file_actions_addopen(&files, STDERR_FILENO, "/dev/null", O_WRONLY, 0);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
  std::string option = "-c";
  const std::array<char*, 4> arguments = {python.data(), option.data(), code.data(), nullptr};
  pid_t process = 0;
  const int error = posix_spawnp(&process, python.c_str(), &files, &attributes, arguments.data(),
                                 environment_without_secrets().data());
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&files);
  return error == 0 ? process : 0;
}

}  // namespace

PythonProcess::PythonProcess(const std::string& python, std::string_view source, const std::atomic<bool>* cancel)
    : cancel_(cancel), unsent_(source) {
  // Unlike a pipe, a socket can be written to without the risk of SIGPIPE.
  std::array<int, 2> ends{};
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) return;
  // With -c, Python would import modules from the current folder.
  const std::string code =
      fmt::format("import sys; sys.path = [p for p in sys.path if p]; exec(sys.stdin.buffer.read({}))", source.size());
  process_ = spawn_python(python, code, ends[1]);
  close(ends[1]);
  socket_ = ends[0];
}

PythonProcess::~PythonProcess() {
  if (socket_ >= 0) close(socket_);
  if (process_ == 0) return;
  kill(-process_, SIGKILL);
  while (waitpid(process_, nullptr, 0) < 0 && errno == EINTR) {
  }
}

std::optional<std::string> PythonProcess::read_line(std::chrono::milliseconds patience) {
  // Counting the waits, not the clock, forgives a bake that was suspended.
  constexpr std::chrono::milliseconds kWait{20};
  while (unread_.find('\n') == std::string::npos) {
    if (process_ == 0 || patience.count() <= 0 || (cancel_ != nullptr && *cancel_)) return std::nullopt;
    pollfd state{.fd = socket_, .events = static_cast<short>(unsent_.empty() ? POLLIN : POLLIN | POLLOUT)};
    if (poll(&state, 1, static_cast<int>(kWait.count())) <= 0) patience -= kWait;
    if ((state.revents & ~POLLOUT) != 0) {
      std::array<char, 4096> buffer{};
      const ssize_t size = recv(socket_, buffer.data(), buffer.size(), 0);
      if (size <= 0) return std::nullopt;
      unread_.append(buffer.data(), static_cast<std::size_t>(size));
    } else if (state.revents != 0) {
      const ssize_t size = ::send(socket_, unsent_.data(), unsent_.size(), MSG_NOSIGNAL | MSG_DONTWAIT);
      if (size > 0) unsent_.erase(0, static_cast<std::size_t>(size));
    }
  }
  std::string line = unread_.substr(0, unread_.find('\n'));
  unread_.erase(0, line.size() + 1);
  return line;
}

}  // namespace kiln::baker
