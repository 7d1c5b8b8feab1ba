// The input is a choice among the sections of the sample's scene, and bytes to put in its place.
#include "fuzz/play.hpp"
#include "fuzz/repair.hpp"
#include "fuzz/sample.hpp"
#include "fuzz/targets.hpp"

namespace kiln::fuzz {
namespace {

bool run_section(std::string_view input) {
  static const std::vector<SectionInfo> sections = sample_content().sections(kSampleScene);
  const std::uint8_t choice = take_choice(input);
  FileMap output = sample_output();
  replace_section(output, sections[choice % sections.size()].file, input);
  return play(Content::open(serve(output), choice < 128 ? Checksums::OnFirstUse : Checksums::OnLoad));
}

std::vector<std::string> section_seeds() {
  std::vector<std::string> seeds;
  for (const SectionInfo& section : sample_content().sections(kSampleScene))
    seeds.push_back(with_choice(seeds.size(), sample_output().at(section.file)));
  return seeds;
}

}  // namespace

const Target kSection = {"section", run_section, section_seeds};

}  // namespace kiln::fuzz
