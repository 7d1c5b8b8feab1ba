// Data goes to standard output; everything else goes to standard error. Neither is buffered.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "kiln/baker/diagnostic.hpp"

namespace kiln::cli {

// Returns false if the reader has gone, as `head` does. Throws Failure for any other fault, such as a full disk.
bool print_data(std::string_view text);

// As it is: the caller has made users' text printable.
void print_message(std::string_view text);

// In colour on a terminal, unless NO_COLOR is set. Control characters are replaced.
void print_diagnostics(std::span<const baker::Diagnostic> diagnostics);
void print_error(std::string message);
void print_warning(std::string message);

// Whether standard error is a terminal that understands escape sequences.
bool messages_reach_terminal();

// Whether standard output is such a terminal, and NO_COLOR is not set.
bool data_is_in_colour();

}  // namespace kiln::cli
