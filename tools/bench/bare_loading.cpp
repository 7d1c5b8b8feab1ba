// What loading is compared with: the system's calls and zstd, used directly.
#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>
#include <zstd.h>

#include <algorithm>
#include <cstring>
#include <map>

#include "crowd.hpp"
#include "huge_pages.hpp"
#include "kiln/baker/pack.hpp"
#include "loading.hpp"

namespace kiln::bench {
namespace {

constexpr std::size_t kBoundary = 64;

std::size_t on_boundary(std::size_t size) {
  return size + -size % kBoundary;
}

int open_or_throw(const std::string& path) {
  const int file = ::open(path.c_str(), O_RDONLY);
  if (file < 0) throw std::runtime_error("cannot open " + path);
  return file;
}

// The crowd's one section. Its columns follow its directory, in the order of the components' ids.
class MappedCrowd {
 public:
  MappedCrowd(const std::string& folder, const Content& content)
      : content_(content), section_(content.sections(kScene).at(0)), path_(folder + "/" + section_.file) {}
  MappedCrowd(const MappedCrowd&) = delete;
  ~MappedCrowd() { munmap(start_, section_.size); }

  void map() {
    const int file = open_or_throw(path_);
    start_ = static_cast<std::byte*>(mmap(nullptr, section_.size, PROT_READ, MAP_SHARED, file, 0));
    close(file);
    if (start_ == MAP_FAILED) throw std::runtime_error("cannot map " + path_);
  }

  std::size_t entities() const { return section_.entity_count; }

  // With no component's id, it is where the columns end.
  const std::byte* column(std::uint64_t id) const {
    constexpr std::size_t kHeaderSize = 32;
    constexpr std::size_t kDirectorySizeAt = 12;
    std::uint32_t directory_size = 0;
    std::memcpy(&directory_size, start_ + kDirectorySizeAt, sizeof directory_size);
    const std::byte* at = start_ + on_boundary(kHeaderSize + directory_size);
    for (const ComponentLayout& layout : content_.components())
      at += layout.id < id ? on_boundary(layout.size * entities()) : 0;
    return at;
  }

 private:
  Content content_;
  SectionInfo section_;
  std::string path_;
  std::byte* start_ = nullptr;
};

// Checks what a bare side has put in memory, by loading the crowd from it.
class FilesInMemory final : public Files {
 public:
  Result<Bytes> open(std::string_view name) override { return files.at(std::string(name)); }

  std::map<std::string, Bytes> files;
};

// Room for each of the crowd's sections, on huge pages that nothing has touched.
struct SectionBuffers {
  explicit SectionBuffers(Bakery& bakery)
      : folder(Loading{.form = Form::Loose}.prepare(bakery)),
        content(check(Content::open(folder))),
        sections(content.sections(kScene)) {
    for (const SectionInfo& section : sections)
      buffers.emplace_back(static_cast<std::byte*>(memory.resource()->allocate(section.size, kBoundary)), section.size);
  }

  double digest_after(bool has_frame) const {
    const auto files = std::make_shared<FilesInMemory>();
    files->files["catalog.kiln"] = check(content.file("catalog.kiln"));
    for (std::size_t index = 0; index < sections.size(); ++index)
      files->files[sections[index].file] = Bytes(buffers[index], nullptr);
    World world;
    check(world.load(check(Content::open(files)), kScene));
    if (has_frame) check(world.each(kAdvance));
    return digest(world);
  }

  std::string folder;
  Content content;
  std::vector<SectionInfo> sections;
  HugePages memory;
  std::vector<std::span<std::byte>> buffers;
};

std::vector<std::vector<std::byte>> compress_each(const SectionBuffers& all) {
  std::vector<std::vector<std::byte>> frames;
  for (const SectionInfo& section : all.sections) {
    const Bytes bytes = check(all.content.file(section.file));
    std::vector<std::byte> frame(ZSTD_compressBound(bytes.size()));
    const std::size_t size =
        ZSTD_compress(frame.data(), frame.size(), bytes.data(), bytes.size(), baker::PackOptions().level);
    frames.emplace_back(frame.data(), frame.data() + size);
  }
  return frames;
}

[[gnu::noinline]] void add_floats(float* __restrict sums, const float* one, const float* other, std::size_t count) {
  for (std::size_t index = 0; index < count; ++index) sums[index] = one[index] + other[index];
}

}  // namespace

Side bare_first_frame() {
  return {"a bare mapping and loop", [](Bakery& bakery) {
            const std::string folder = Loading().prepare(bakery);
            MappedCrowd file(folder, check(Content::open(folder)));
            HugePages memory;
            auto* moved =
                static_cast<crowd::Position*>(memory.resource()->allocate(file.entities() * sizeof(crowd::Position)));
            const auto floats = [&](const ComponentLayout& layout) {
              return reinterpret_cast<const float*>(file.column(layout.id));
            };
            Sample sample{seconds_for([&] {
              file.map();
              add_floats(reinterpret_cast<float*>(moved), floats(layout_of<crowd::Position>()),
                         floats(layout_of<crowd::Velocity>()), 3 * file.entities());
            })};
            for (std::size_t number = 0; number < file.entities(); ++number) {
              Member one = member(number);
              one.position = moved[number];
              sample.result += digest(one);
            }
            return sample;
          }};
}

Side bare_map_and_sum(bool is_cold) {
  return {is_cold ? "a bare mapping, cold" : "a bare mapping", [=](Bakery& bakery) {
            const Content content = check(Content::open(Loading().prepare(bakery)));
            MappedCrowd file(Loading{.is_cold = is_cold}.prepare(bakery), content);
            Sample sample;
            sample.cost = seconds_for([&] {
              file.map();
              sample.result = sum_words({file.column(0), file.column(UINT64_MAX)});
            });
            return sample;
          }};
}

Side bare_reads() {
  return {"bare reads", [](Bakery& bakery) {
            const SectionBuffers all(bakery);
            const double seconds = seconds_for([&] {
              for (std::size_t index = 0; index < all.sections.size(); ++index) {
                const int file = open_or_throw(all.folder + "/" + all.sections[index].file);
                const std::span<std::byte> buffer = all.buffers[index];
                if (read(file, buffer.data(), buffer.size()) != std::ssize(buffer))
                  throw std::runtime_error("a short read");
                close(file);
              }
            });
            return Sample{seconds, all.digest_after(true)};
          }};
}

Side bare_zstd(unsigned threads) {
  const auto frames = std::make_shared<std::vector<std::vector<std::byte>>>();
  return {threads > 1 ? "bare zstd, two threads" : "bare zstd", [=](Bakery& bakery) {
            const SectionBuffers all(bakery);
            if (frames->empty()) *frames = compress_each(all);
            ThreadPool pool(threads);
            std::vector<std::unique_ptr<ZSTD_DCtx, decltype(&ZSTD_freeDCtx)>> contexts;
            while (contexts.size() < threads) contexts.emplace_back(ZSTD_createDCtx(), &ZSTD_freeDCtx);
            const double seconds = seconds_for([&] {
              pool.parallel_for(threads, [&](std::size_t part) {
                for (std::size_t index = frames->size() * part / threads; index < frames->size() * (part + 1) / threads;
                     ++index) {
                  const std::vector<std::byte>& frame = (*frames)[index];
                  ZSTD_decompressDCtx(contexts[part].get(), all.buffers[index].data(), all.buffers[index].size(),
                                      frame.data(), frame.size());
                }
              });
            });
            return Sample{seconds, all.digest_after(false)};
          }};
}

}  // namespace kiln::bench
