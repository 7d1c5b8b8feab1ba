#include "exit_status.hpp"

#include <algorithm>
#include <csignal>

#include "console/streams.hpp"
#include "console/wording.hpp"

namespace kiln::cli {
namespace {

// A URL in the wrong place may hold a password, and usage errors end up in the logs of CI.
std::string without_urls(std::string text) {
  for (std::size_t at = text.find("://"); at != std::string::npos; at = text.find("://", at)) {
    at += 3;
    const std::size_t length = std::min(text.find(' ', at), text.size()) - at;
    if (length != 0) text.replace(at, length, "...");
  }
  return text;
}

}  // namespace

int exit_status_of(FunctionRef<ExitStatus()> command) {
  // A write should fail where it can be answered, not kill the process halfway through a bake.
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);

  ExitStatus status = ExitStatus::Failed;
  try {
    status = command();
  } catch (const Failure& failure) {
    print_error(failure.status() == ExitStatus::WrongUsage ? without_urls(failure.what()) : failure.what());
    status = failure.status();
  } catch (const std::exception& error) {
    print_error(cause_of(error));
  }
  return static_cast<int>(status);
}

}  // namespace kiln::cli
