#include "console/streams.hpp"

#include <unistd.h>

#include "environment.hpp"
#include "failure.hpp"
#include "write_file.hpp"

namespace kiln::cli {
namespace {

bool is_terminal(int descriptor) {
  return isatty(descriptor) != 0 && environment("TERM") != "dumb";
}

bool is_in_colour(int descriptor) {
  return is_terminal(descriptor) && environment("NO_COLOR").empty();
}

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
  const bool colour = is_in_colour(STDERR_FILENO);
  for (const baker::Diagnostic& diagnostic : diagnostics) print_message(baker::to_text(diagnostic, colour));
}

void print_error(std::string message) {
  print_unplaced(baker::Severity::Error, std::move(message));
}

void print_warning(std::string message) {
  print_unplaced(baker::Severity::Warning, std::move(message));
}

bool messages_reach_terminal() {
  return is_terminal(STDERR_FILENO);
}

bool data_is_in_colour() {
  return is_in_colour(STDOUT_FILENO);
}

}  // namespace kiln::cli
