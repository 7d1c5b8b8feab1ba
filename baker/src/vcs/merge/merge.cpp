#include "kiln/baker/merge.hpp"

#include <algorithm>

#include "vcs/authored_file.hpp"
#include "vcs/canonical_form.hpp"
#include "vcs/loose_json.hpp"
#include "vcs/merge/combine.hpp"
#include "vcs/merge/consistency.hpp"
#include "vcs/merge/merge_writer.hpp"

namespace kiln::baker {
namespace vcs {
namespace {

TextStyle combine_styles(const TextStyle& ours, const TextStyle& theirs, const TextStyle& base) {
  const auto choose = [&](auto TextStyle::*part) {
    if (ours.*part == base.*part) return theirs.*part;
    return theirs.*part == base.*part ? ours.*part : std::min(ours.*part, theirs.*part);
  };
  return {choose(&TextStyle::encoding), choose(&TextStyle::has_byte_order_mark), choose(&TextStyle::line_end)};
}

bool has_sorted_ids(const AuthoredFile& file) {
  return std::ranges::is_sorted(members_at(file.root(), "entities"), {}, [](JsonMember one) { return one.key.text(); });
}

void sort_ids(Slot& file) {
  if (!open_up(file)) return;
  for (Slot& member : file.combined->slots) {
    if (member.role == Role::Entities && open_up(member))
      std::ranges::sort(member.combined->slots, {}, [](const Slot& entity) { return entity.item().key.text(); });
  }
}

// The canonical layout of these depends on their width.
bool has_combined_data(const Slot& file) {
  return file.combined != nullptr && std::ranges::any_of(file.combined->slots, [](const Slot& member) {
           return member.combined != nullptr && !is_optional(member.role);
         });
}

bool is_canonical(const AuthoredFile& file) {
  return canonical_form(file.root()) == file.text();
}

void merge_files(const AuthoredFile& base, const AuthoredFile& ours, const AuthoredFile& theirs,
                 const MergeOptions& options, MergeReport& report) {
  const CarriedRenames carried = carry_renames({ours.document, theirs.document, base.document});
  std::array<Item, 3> roots;
  for (const Side side : {kOurs, kTheirs, kBase}) roots[side] = root_item(carried.documents[side].root());

  Slot file = combine({&roots[kOurs], &roots[kTheirs], &roots[kBase]}, Role::File);
  if (carried.has_carried && has_sorted_ids(ours) && has_sorted_ids(theirs)) sort_ids(file);
  split_inconsistent(file, carried.contested);
  write_results(file, carried.doubts).finish(options, report);
  if (report.conflicts.empty() && has_combined_data(file) && is_canonical(ours) && is_canonical(theirs)) {
    Diagnostics none;
    report.bytes = canonical_form(AuthoredFile::read("", report.bytes, none).value().root());
  }
  report.bytes = encode(std::move(report.bytes), combine_styles(ours.style, theirs.style, base.style));
}

}  // namespace
}  // namespace vcs

MergeReport merge(const FileVersion& base, const FileVersion& ours, const FileVersion& theirs,
                  const MergeOptions& options) {
  Diagnostics diagnostics;
  const auto base_file = vcs::AuthoredFile::read_or_empty(base.name, base.bytes, diagnostics);
  const auto our_file = vcs::AuthoredFile::read(ours.name, ours.bytes, diagnostics);
  const auto their_file = vcs::AuthoredFile::read(theirs.name, theirs.bytes, diagnostics);
  MergeReport report{.ok = base_file && our_file && their_file, .diagnostics = diagnostics.all()};
  if (report.ok) vcs::merge_files(*base_file, *our_file, *their_file, options, report);
  return report;
}

}  // namespace kiln::baker
