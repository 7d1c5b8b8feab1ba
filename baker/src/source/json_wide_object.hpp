// Parses an object of very many members, such as a scene's entities, on several threads.
//
// Where a member starts is known only once all before it has been parsed. So each thread takes a stretch of the text,
// guesses where its first member is, and parses from there onto a tape of its own. That tape is adopted only if the
// members before it turn out to end just there; otherwise the stretch is parsed again. A wrong guess costs only time.
#pragma once

#include <cstddef>

#include "source/json_parser.hpp"

namespace kiln::baker {

// An object is wide if it has a key this far from its start.
inline constexpr std::size_t kWideObjectBytes = std::size_t{1} << 20;

// Adds the members from the key at `at` on to the object at `position`, lists all its keys in the tape, and finds the
// repeated ones. Returns its closing brace, or null as the parser does.
const char* finish_wide_object(JsonParser& parser, std::size_t position, const char* at, std::size_t depth);

}  // namespace kiln::baker
