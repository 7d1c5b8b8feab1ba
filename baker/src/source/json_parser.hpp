// Adds JSON's values to a tape, in one pass. It takes comments and trailing commas, and says only whether the text is
// valid: json_syntax.hpp says why not.
#pragma once

#include <cstddef>
#include <string_view>

#include "source/json_tape.hpp"

namespace kiln::baker {

// Each function takes the place of a value's or a key's first character, and returns null if the text is not valid or
// has too many values. The nesting limit bounds the recursion.
class JsonParser {
 public:
  // Comments must close within `text`, which is the start of the tape's source. It fails rather than make the tape
  // much longer than `most_nodes`. Only the parser of the whole source uses other threads.
  JsonParser(JsonTape& tape, std::string_view text, std::size_t most_nodes, bool is_whole)
      : tape_(tape), text_(text), most_nodes_(most_nodes), nesting_limit_(tape.nesting_limit), is_whole_(is_whole) {}

  // Returns the place after it.
  const char* add_value(const char* at, std::size_t depth);

  // Some of the members of an object at `depth`. Returns its closing brace, or the first key from `limit` on.
  const char* add_members(const char* at, const char* limit, std::size_t depth);

  // Past white space and comments.
  const char* skip_space(const char* at);

  JsonTape& tape() { return tape_; }
  bool is_too_large() const { return is_too_large_; }
  std::size_t comment_bytes() const { return comment_bytes_; }  // searched so far

 private:
  const char* add_inner(const char* at, std::size_t depth);
  const char* add_members(const char* at, const char* limit, std::size_t depth, bool& may_repeat);
  const char* add_object(const char* start, std::size_t depth);
  const char* add_array(const char* start, std::size_t depth);
  const char* add_string(const char* start, std::string_view& content);
  const char* add_escaped_string(const char* start);
  const char* add_word(const char* start);
  const char* add_scalar(JsonKind kind, const char* start, std::size_t extent, const char* end);
  bool close(std::size_t position, JsonKind kind, const char* start);
  const char* next_token(const char* at);

  JsonTape& tape_;
  std::string_view text_;
  std::size_t most_nodes_;
  std::size_t nesting_limit_;
  bool is_whole_;
  bool is_too_large_ = false;
  std::size_t comment_bytes_ = 0;
};

}  // namespace kiln::baker
