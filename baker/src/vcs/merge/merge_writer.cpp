#include "vcs/merge/merge_writer.hpp"

#include <algorithm>
#include <functional>

#include "vcs/merge/clash_sentence.hpp"
#include "vcs/merge/combine.hpp"
#include "vcs/spot.hpp"

namespace kiln::baker::vcs {
namespace {

template <class T>
using ByWinner = std::array<T, 2>;

using Texts = ByWinner<std::string_view>;

bool is_blank_on_one_line(std::string_view text) {
  return text.find_first_not_of(" \t") == std::string_view::npos;
}

// Limits::json_nesting bounds the recursion.
class MergeWriter {
 public:
  MergeWriter(const Slot& file, std::span<const Doubt> doubts)
      : doubts_(doubts), out_(file.row[kOurs]->value_text.size() + file.row[kTheirs]->value_text.size()) {
    const Entry entry{file, {true, true}, [&file] {
                        return Spot::of_file({file.row[kOurs]->value, file.row[kTheirs]->value});
                      }};
    put(gap_of(entry, &Item::lead), entry);
    write_value(entry);
    put(gap_of(entry, &Item::trail), entry);
  }

  TwoTexts take() && { return std::move(out_); }

 private:
  struct Entry {
    const Slot& slot;
    ByWinner<bool> is_in;
    std::function<Spot()> spot;
  };

  // How far one result is with a container.
  struct Progress {
    std::size_t last = 0;  // of the slots that it has
    bool has_begun = false;
    bool needs_line_break = false;
  };

  void put(const Texts& texts, const Entry& entry) {
    out_.add(entry.is_in[kOurs] ? texts[kOurs] : "", entry.is_in[kTheirs] ? texts[kTheirs] : "");
  }

  // Nothing for a version that lacks the item.
  Texts combine_gap(const std::array<std::optional<std::string_view>, 3>& gaps, const Entry& entry) {
    const auto& [ours, theirs, base] = gaps;
    if (!ours || !theirs) return {ours.value_or(theirs.value_or("")), ours.value_or(theirs.value_or(""))};
    if (const auto gap = combine_layout(*ours, *theirs, base.value_or(""))) return {*gap, *gap};
    out_.explain("both sides change a comment at " + entry.spot().describe());
    return {*ours, *theirs};
  }

  Texts gap_of(const Entry& entry, std::string_view Item::*gap) {
    const auto of = [&](Side side) {
      return entry.slot.row[side] != nullptr ? std::optional(entry.slot.row[side]->*gap) : std::nullopt;
    };
    return combine_gap({of(kOurs), of(kTheirs), of(kBase)}, entry);
  }

  // A side that emptied it says nothing about where the brackets of a full one go.
  Texts gap_of(const Entry& entry, std::string_view Container::*gap) {
    const auto of = [&](Side side) {
      const Container& version = entry.slot.combined->versions[side];
      const bool has_comment = (version.*gap).find('/') != std::string_view::npos ||
                               (entry.slot.combined->versions[kBase].*gap).find('/') != std::string_view::npos;
      return entry.slot.row[side] != nullptr && (has_comment || !version.items.empty()) ? std::optional(version.*gap)
                                                                                        : std::nullopt;
    };
    return combine_gap({of(kOurs), of(kTheirs), of(kBase)}, entry);
  }

  static Texts taken(const Slot& slot, std::string_view Item::*text) {
    const auto of = [&](const Item* item) { return item != nullptr ? item->*text : ""; };
    if (slot.combined == nullptr) return {of(slot.row[slot.takes[kOurs]]), of(slot.row[slot.takes[kTheirs]])};
    const std::string_view ours = of(slot.row[kOurs]);
    const std::string_view theirs = of(slot.row[kTheirs]);
    const std::string_view base = of(slot.row[kBase]);
    const bool is_ours = !ours.empty() && (theirs.empty() || theirs == base || (ours != base && ours < theirs));
    return {is_ours ? ours : theirs, is_ours ? ours : theirs};
  }

  void write_value(const Entry& entry) {
    if (entry.slot.combined != nullptr) return write_container(entry);
    Texts texts = taken(entry.slot, &Item::value_text);
    ByWinner<std::string> restored;
    for (const Side winner : kSides) {
      if (!doubts_.empty() && entry.is_in[winner]) texts[winner] = with_doubts(texts[winner], winner, restored[winner]);
    }
    put(texts, entry);
  }

  std::string_view with_doubts(std::string_view text, Side winner, std::string& restored) {
    const auto first_from = [&](const char* at) {
      return std::ranges::lower_bound(doubts_, at, std::less(), [](const Doubt& doubt) { return doubt.text.data(); });
    };
    const char* done = text.data();
    const char* const end = done + text.size();
    for (const Doubt& doubt : std::span(first_from(done), first_from(end))) {
      if (doubt.writer != winner) continue;
      restored.append(done, doubt.text.data()).append(doubt.as_written);
      done = doubt.text.data() + doubt.text.size();
      out_.explain(doubt.sentence);
    }
    return done == text.data() ? text : restored.append(done, end);
  }

  void write_container(const Entry& whole) {
    const Combined& combined = *whole.slot.combined;
    const std::string_view brackets = whole.slot.item().value.kind() == JsonKind::Object ? "{}" : "[]";
    const auto has_trailing_comma = [&](Side side) { return combined.versions[side].has_trailing_comma; };
    const bool ends_in_comma =
        has_trailing_comma(has_trailing_comma(kOurs) == has_trailing_comma(kBase) ? kTheirs : kOurs);
    const Texts head = gap_of(whole, &Container::head);
    put({brackets.substr(0, 1), brackets.substr(0, 1)}, whole);
    put(head, whole);

    ByWinner<Progress> progress;
    for (const Side winner : kSides) {
      progress[winner].needs_line_break = ends_in_line_comment(head[winner]);
      for (std::size_t& last = progress[winner].last = combined.slots.size(); !ends_in_comma && last != 0;) {
        if (combined.slots[--last].is_in_result(winner)) break;
      }
    }
    for (std::size_t index = 0; index < combined.slots.size(); ++index) write_item(whole, index, progress);

    Texts tail = gap_of(whole, &Container::tail);
    for (const Side winner : kSides) {
      if (!progress[winner].has_begun && tail[winner].find('/') == std::string_view::npos) tail[winner] = "";
    }
    put_on_free_line(tail, progress, whole);
    put({brackets.substr(1), brackets.substr(1)}, whole);
  }

  void write_item(const Entry& whole, std::size_t index, ByWinner<Progress>& progress) {
    const Slot& slot = whole.slot.combined->slots[index];
    const auto is_in = [&](Side winner) { return whole.is_in[winner] && slot.is_in_result(winner); };
    const Entry entry{slot, {is_in(kOurs), is_in(kTheirs)}, [&whole, &slot] { return spot_of(slot, whole); }};
    if (!entry.is_in[kOurs] && !entry.is_in[kTheirs]) return;
    for (const std::string& cause : slot.causes) out_.explain(cause);
    if (slot.clash != Clash::None && slot.causes.empty()) out_.explain(sentence_for(slot, entry.spot(), whole.spot()));

    Texts lead = gap_of(entry, &Item::lead);
    for (const Side winner : kSides) {
      if (is_blank_on_one_line(lead[winner]))
        lead[winner] = space_before(whole.slot, progress[winner].has_begun, lead[winner]);
    }
    put_on_free_line(lead, progress, entry);
    put(taken(slot, &Item::key_text), entry);
    put(gap_of(entry, &Item::middle), entry);
    write_value(entry);
    put(gap_of(entry, &Item::before_comma), entry);

    // One piece, so that a comma that differs is never on another line than the item that is the reason for it.
    const Texts trail = gap_of(entry, &Item::trail);
    ByWinner<std::string> ends;
    for (const Side winner : kSides) {
      if (!entry.is_in[winner]) continue;
      ends[winner].append(index != progress[winner].last ? "," : "").append(trail[winner]);
      progress[winner] = {progress[winner].last, true, ends_in_line_comment(trail[winner])};
    }
    put({ends[kOurs], ends[kTheirs]}, entry);
  }

  static Spot spot_of(const Slot& slot, const Entry& whole) {
    const Spot outer = whole.spot();
    if (!slot.item().key_text.empty()) return outer.member(slot.item().key.text());
    const Item* base = slot.row[kBase];
    return base != nullptr ? outer.element(base - whole.slot.combined->versions[kBase].items.data()) : outer;
  }

  // Within a line, the first item and the others have different spaces, and an item may have changed from one to the
  // other.
  static std::string_view space_before(const Slot& container, bool has_begun, std::string_view own) {
    std::optional<std::string_view> space;
    for (const Side side : kSides) {
      const std::vector<Item>& items = container.combined->versions[side].items;
      const std::size_t position = has_begun ? 1 : 0;
      if (position >= items.size() || !is_blank_on_one_line(items[position].lead)) continue;
      if (has_begun && !own.empty()) return own;
      space = std::max(space.value_or(""), items[position].lead);
    }
    return space.value_or(has_begun ? " " : "");
  }

  void put_on_free_line(const Texts& texts, const ByWinner<Progress>& progress, const Entry& entry) {
    const auto line_break = [&](Side winner) -> std::string_view {
      const std::size_t first = texts[winner].find_first_not_of(" \t");
      return progress[winner].needs_line_break && (first == std::string_view::npos || texts[winner][first] != '\n')
                 ? "\n"
                 : "";
    };
    put({line_break(kOurs), line_break(kTheirs)}, entry);
    put(texts, entry);
  }

  std::span<const Doubt> doubts_;
  TwoTexts out_;
};

}  // namespace

TwoTexts write_results(const Slot& file, std::span<const Doubt> doubts) {
  return MergeWriter(file, doubts).take();
}

}  // namespace kiln::baker::vcs
