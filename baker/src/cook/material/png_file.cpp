#include <png.h>

#include <csetjmp>
#include <cstring>
#include <new>
#include <string>

#include "cook/material/image_files.hpp"

namespace kiln::baker {
namespace {

// libpng's simplified reader would apply gamma, and take 16-bit files for linear.
class PngReader {
 public:
  explicit PngReader(std::span<const std::byte> file)
      : unread_(file),
        png_(png_create_read_struct(PNG_LIBPNG_VER_STRING, this, fail, [](png_structp, png_const_charp) {})),
        info_(png_create_info_struct(png_)) {
    if (info_ == nullptr) throw std::bad_alloc();
  }
  PngReader(const PngReader&) = delete;
  ~PngReader() { png_destroy_read_struct(&png_, &info_, nullptr); }

  // libpng leaves by longjmp, so nothing here may have a destructor.
  bool read(Pixels& pixels) {
    if (setjmp(png_jmpbuf(png_)) != 0) return false;
    png_set_read_fn(png_, this, take);
    // Skips all but the pixels, the palette and its alpha: text and profiles can decompress to any size.
    png_set_keep_unknown_chunks(png_, PNG_HANDLE_CHUNK_NEVER, nullptr, -1);
    png_read_info(png_, info_);
    png_set_expand(png_);
    png_set_scale_16(png_);
    png_set_gray_to_rgb(png_);
    png_set_add_alpha(png_, 0xFFFF, PNG_FILLER_AFTER);
    const int passes = png_set_interlace_handling(png_);
    png_read_update_info(png_, info_);
    const Extent extent = pixels.extent();
    if (png_get_rowbytes(png_, info_) != extent.width * sizeof(Pixel) ||
        png_get_image_height(png_, info_) != extent.height) {
      png_error(png_, "it gives two sizes");
    }
    for (int pass = 0; pass < passes; ++pass) {
      for (std::uint32_t y = 0; y < extent.height; ++y) png_read_row(png_, pixels.row(y)[0].data(), nullptr);
    }
    return true;
  }

  const std::string& fault() const { return fault_; }

 private:
  static void fail(png_structp png, png_const_charp message) {
    static_cast<PngReader*>(png_get_error_ptr(png))->fault_ = message;
    png_longjmp(png, 1);
  }

  static void take(png_structp png, png_bytep out, std::size_t size) {
    std::span<const std::byte>& unread = static_cast<PngReader*>(png_get_io_ptr(png))->unread_;
    if (size > unread.size()) png_error(png, "the file ends too early");
    std::memcpy(out, unread.data(), size);
    unread = unread.subspan(size);
  }

  std::string fault_;
  std::span<const std::byte> unread_;
  png_structp png_;
  png_infop info_;
};

}  // namespace

Result<Pixels> decode_png(const RawImage& image) {
  Pixels pixels({image.width, image.height});
  PngReader reader(image.bytes.span());
  if (!reader.read(pixels)) return Error{ErrorCode::Damaged, reader.fault()};
  return pixels;
}

Result<std::vector<std::uint8_t>> encode_png(const Pixels& pixels) {
  png_image image{.version = PNG_IMAGE_VERSION,
                  .width = pixels.extent().width,
                  .height = pixels.extent().height,
                  .format = PNG_FORMAT_RGBA};
  png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
  std::vector<std::uint8_t> file(size);
  if (png_image_write_to_memory(&image, file.data(), &size, 0, pixels.bytes(), 0, nullptr) == 0) {
    return Error{ErrorCode::Limit, image.message};
  }
  file.resize(size);
  return file;
}

}  // namespace kiln::baker
