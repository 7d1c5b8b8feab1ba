// Numbers and names, as the commands put them to people.
#pragma once

#include <cstdint>
#include <exception>
#include <string>
#include <string_view>

#include "kiln/baker/spelling.hpp"

namespace kiln::cli {

using baker::in_quotes;
using baker::suggestion;

// "1,024"
std::string with_commas(std::uint64_t number);

// "1 entity", "1,024 entities"
std::string count_of(std::uint64_t count, std::string_view noun);

// "812 B", "1.5 MB"; a kB is 1,000 bytes.
std::string size_text(std::uint64_t bytes);

// "31 us", "4.2 ms", "1.25 s"
std::string time_text(double seconds);

std::string as_json_string(std::string_view text);

// The name itself, or a JSON string if it is empty or has anything to escape.
std::string printable(std::string_view name);

// With control characters and marks of direction escaped as in JSON, and all else as it is. JSON stays JSON.
std::string without_controls(std::string_view text);

// In quotes, if a POSIX shell needs them.
std::string as_shell_word(std::string_view text);

// The same for people to copy: control characters take the form $'\033', which dash lacks.
std::string as_printable_shell_word(std::string_view text);

std::string ascii_lower(std::string_view text);

std::string cause_of(const std::exception& error);

}  // namespace kiln::cli
