// The input is a choice among the sample's assets, and bytes to put in its place.
#include "fuzz/play.hpp"
#include "fuzz/repair.hpp"
#include "fuzz/sample.hpp"
#include "fuzz/targets.hpp"

namespace kiln::fuzz {
namespace {

bool run_blob(std::string_view input) {
  static const std::vector<AssetInfo> assets = sample_content().assets();
  const std::uint8_t choice = take_choice(input);
  FileMap output = sample_output();
  replace_blob(output, assets[choice % assets.size()].file, input);
  return play_briefly(Content::open(serve(output)));
}

std::vector<std::string> blob_seeds() {
  std::vector<std::string> seeds;
  for (const AssetInfo& asset : sample_content().assets())
    seeds.push_back(with_choice(seeds.size(), sample_output().at(asset.file)));
  return seeds;
}

}  // namespace

const Target kBlob = {"blob", run_blob, blob_seeds};

}  // namespace kiln::fuzz
