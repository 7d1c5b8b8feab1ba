#include "source/json_wide_object.hpp"

#include <tbb/parallel_pipeline.h>
#include <tbb/task_arena.h>

#include <algorithm>
#include <atomic>
#include <memory>

namespace kiln::baker {
namespace {

// Its text and its tape fit the processor's cache.
constexpr std::size_t kStretchBytes = std::size_t{128} << 10;

// The members that seem to start in a stretch of the text.
struct GuessedMembers {
  JsonTape tape;
  const char* first_key = nullptr;  // or the start of the stretch, if there seem to be none
  const char* next_key = nullptr;   // null in that case
};

// A key that proves to be of an inner object ends with that object, and the search goes on from there. So it works its
// way out to the members of the wide one.
std::unique_ptr<GuessedMembers> guess_members(const SourceText& source, std::size_t nesting_limit, std::size_t begin,
                                              std::size_t depth) {
  const std::string_view stretch = source.text().substr(0, begin + kStretchBytes);
  auto guess =
      std::make_unique<GuessedMembers>(GuessedMembers{JsonTape(source, nesting_limit), stretch.data() + begin});
  JsonTape& tape = guess->tape;
  tape.nodes.reserve(kStretchBytes / 4);
  JsonParser parser(tape, source.text().substr(0, begin + 2 * kStretchBytes), kStretchBytes, false);
  // Text that only looks like members, such as in comments and strings, is not worth searching to its end.
  constexpr int kMostTries = 1024;
  for (int tries = 0; tries < kMostTries && !parser.is_too_large() && parser.comment_bytes() < 4 * kStretchBytes;
       ++tries) {
    const std::size_t comma = stretch.find(',', begin);
    if (comma == std::string_view::npos) break;
    const char* const key = parser.skip_space(stretch.data() + comma + 1);
    const char* const end = parser.add_members(key, stretch.data() + stretch.size(), depth);
    if (end != nullptr && *end == '"') {
      guess->first_key = key;
      guess->next_key = end;
      break;
    }
    begin = tape.nodes.empty() ? comma + 1 : tape.nodes.back().offset();
    tape.clear();
  }
  return guess;
}

class WideObject {
 public:
  WideObject(JsonParser& parser, std::size_t position, const char* at, std::size_t depth)
      : parser_(parser), tape_(parser.tape()), position_(position), depth_(depth), at_(at), listed_(position + 1) {}

  const char* finish() {
    list_new_keys();
    const int threads = tbb::this_task_arena::max_concurrency();
    if (threads > 1) tbb::this_task_arena::isolate([&] { share_out(threads); });
    // In stretches, so that their keys are listed while they are in the cache.
    while (is_open()) parse_up_to(at_ + std::min(kStretchBytes, tape_.size - offset()));
    if (at_ == nullptr) return nullptr;
    if (!keys_ascend_) find_repeated_keys(tape_, keys_);
    tape_.wide_objects.emplace(position_, std::move(keys_));
    return at_;
  }

 private:
  using Guess = std::unique_ptr<GuessedMembers>;

  bool is_open() const { return at_ != nullptr && *at_ != '}'; }
  std::size_t offset() const { return at_ - tape_.characters; }

  void share_out(int threads) {
    const SourceText source = tape_.source;
    const std::size_t nesting_limit = tape_.nesting_limit;
    std::size_t next = offset();
    std::atomic<std::size_t> parsed = next;
    const auto deal = [&](tbb::flow_control& flow) {
      next = std::max(next, parsed.load());
      if (next >= source.text().size()) flow.stop();
      return std::exchange(next, next + kStretchBytes);
    };
    const auto guess = [&](std::size_t begin) { return guess_members(source, nesting_limit, begin, depth_); };
    const auto check = [&](Guess guessed) {
      adopt_if_right(*guessed);
      parsed = is_open() ? offset() : source.text().size();
    };
    tbb::parallel_pipeline(2 * static_cast<std::size_t>(threads),
                           tbb::make_filter<void, std::size_t>(tbb::filter_mode::serial_in_order, deal) &
                               tbb::make_filter<std::size_t, Guess>(tbb::filter_mode::parallel, guess) &
                               tbb::make_filter<Guess, void>(tbb::filter_mode::serial_in_order, check));
  }

  void adopt_if_right(const GuessedMembers& guess) {
    if (is_open()) parse_up_to(guess.first_key);
    if (at_ != guess.first_key || guess.next_key == nullptr) return;
    tape_.append(guess.tape);
    at_ = guess.next_key;
    list_new_keys();
  }

  void parse_up_to(const char* limit) {
    at_ = parser_.add_members(at_, limit, depth_);
    if (at_ != nullptr) list_new_keys();
  }

  // Keys in canonical order cannot repeat, and so need no sorting.
  void list_new_keys() {
    const JsonNode* const first = tape_.nodes.data();
    for (const JsonNode* key = first + listed_; key != tape_.nodes.end(); key = (key + 1)->next()) {
      keys_ascend_ = keys_ascend_ && (keys_.empty() || tape_.text_of(first[keys_.back()]) < tape_.text_of(*key));
      keys_.push_back(static_cast<std::uint32_t>(key - first));
    }
    listed_ = tape_.nodes.size();
  }

  JsonParser& parser_;
  JsonTape& tape_;
  std::size_t position_;
  std::size_t depth_;
  const char* at_;      // the next key, the closing brace, or null
  std::size_t listed_;  // the keys before this node are in `keys_`
  BulkArray<std::uint32_t> keys_;
  bool keys_ascend_ = true;
};

}  // namespace

const char* finish_wide_object(JsonParser& parser, std::size_t position, const char* at, std::size_t depth) {
  return WideObject(parser, position, at, depth).finish();
}

}  // namespace kiln::baker
