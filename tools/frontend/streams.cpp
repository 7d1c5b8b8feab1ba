#include "console/streams.hpp"

#include <unistd.h>

#include "environment.hpp"
#include "failure.hpp"
#include "write_file.hpp"

namespace kiln::cli {
namespace {

void print_unplaced(baker::Severity severity, std::string message) {
  const baker::Diagnostic diagnostic{.severity = severity, .message = std::move(message)};
  print_diagnostics({&diagnostic, 1});
}

}  // namespace

bool print_data(std::string_view text) {
  const std::error_code error = write_all(STDOUT_FILENO, text);
  if (error && error != std::errc::broken_pipe) throw Failure("cannot write to standard output: " + error.message());
  return !error;
}

void print_message(std::string_view text) {
  // If this fails, there is nowhere left to say so.
  write_all(STDERR_FILENO, text);
}

void print_diagnostics(std::span<const baker::Diagnostic> diagnostics) {
  const bool colour = messages_reach_terminal() && environment("NO_COLOR").empty();
  for (const baker::Diagnostic& diagnostic : diagnostics) print_message(baker::to_text(diagnostic, colour));
}

void print_error(std::string message) {
  print_unplaced(baker::Severity::Error, std::move(message));
}

void print_warning(std::string message) {
  print_unplaced(baker::Severity::Warning, std::move(message));
}

bool messages_reach_terminal() {
  return isatty(STDERR_FILENO) != 0 && environment("TERM") != "dumb";
}

}  // namespace kiln::cli
