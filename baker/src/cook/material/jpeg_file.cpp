#include <csetjmp>
#include <cstdio>

#include "cook/material/image_files.hpp"

// Needs <cstdio> before it.
#include <jpeglib.h>
// Needs <jpeglib.h> before it.
#include <jerror.h>

namespace kiln::baker {
namespace {

// Real files have about ten. Each costs a pass over the whole image, and may take only a few bytes.
constexpr int kMostJpegScans = 256;

class JpegReader {
 public:
  JpegReader() {
    jpeg_.err = jpeg_std_error(&errors_);
    jpeg_.client_data = this;
    errors_.error_exit = fail;
    errors_.emit_message = note;
  }
  JpegReader(const JpegReader&) = delete;
  ~JpegReader() { jpeg_destroy_decompress(&jpeg_); }

  // libjpeg leaves by longjmp, so nothing here may have a destructor.
  bool read(std::span<const std::byte> file, Pixels& pixels) {
    if (setjmp(way_out_) != 0) return false;
    jpeg_create_decompress(&jpeg_);
    jpeg_.progress = &progress_;
    jpeg_mem_src(&jpeg_, reinterpret_cast<const unsigned char*>(file.data()), file.size());
    jpeg_read_header(&jpeg_, TRUE);
    if (Extent{jpeg_.image_width, jpeg_.image_height} != pixels.extent()) stop("it gives two sizes");
    if (!is_cmyk()) jpeg_.out_color_space = JCS_EXT_RGBA;
    // The one method whose vector and scalar forms agree to the bit.
    jpeg_.dct_method = JDCT_ISLOW;
    jpeg_start_decompress(&jpeg_);
    while (jpeg_.output_scanline < jpeg_.output_height) {
      JSAMPROW row = pixels.row(jpeg_.output_scanline)[0].data();
      jpeg_read_scanlines(&jpeg_, &row, 1);
    }
    return true;
  }

  bool is_cmyk() const { return jpeg_.out_color_space == JCS_CMYK; }
  const char* fault() const { return fault_; }

 private:
  static JpegReader& owner_of(j_common_ptr jpeg) { return *static_cast<JpegReader*>(jpeg->client_data); }

  [[noreturn]] void stop(const char* cause) {
    fault_ = cause;
    std::longjmp(way_out_, 1);
  }

  static void fail(j_common_ptr jpeg) {
    JpegReader& reader = owner_of(jpeg);
    jpeg->err->format_message(jpeg, reader.message_);
    reader.stop(reader.message_);
  }

  // libjpeg only warns of damaged pixels, and makes up others.
  static void note(j_common_ptr jpeg, int level) {
    const int code = jpeg->err->msg_code;
    const bool is_harmless = code == JWRN_JFIF_MAJOR || code == JWRN_ADOBE_XFORM || code == JWRN_EXTRANEOUS_DATA ||
                             code == JWRN_NOT_SEQUENTIAL;
    if (level < 0 && !is_harmless) fail(jpeg);
  }

  static void count_scans(j_common_ptr jpeg) {
    JpegReader& reader = owner_of(jpeg);
    if (reader.jpeg_.input_scan_number > kMostJpegScans) reader.stop("it has too many scans");
  }

  jpeg_decompress_struct jpeg_{};
  jpeg_error_mgr errors_{};
  jpeg_progress_mgr progress_{.progress_monitor = count_scans};
  std::jmp_buf way_out_{};
  char message_[JMSG_LENGTH_MAX] = {};
  const char* fault_ = "";
};

// JPEG stores inks inverted: 255 is none.
void inks_to_rgb(Pixels& pixels) {
  for (Pixel& pixel : pixels.all()) {
    for (int c = 0; c < 3; ++c) pixel[c] = static_cast<std::uint8_t>((pixel[c] * pixel[3] + 127) / 255);
    pixel[3] = 255;
  }
}

}  // namespace

Result<Pixels> decode_jpeg(const RawImage& image) {
  Pixels pixels({image.width, image.height});
  JpegReader reader;
  if (!reader.read(image.bytes.span(), pixels)) return Error{ErrorCode::Damaged, reader.fault()};
  if (reader.is_cmyk()) inks_to_rgb(pixels);
  return pixels;
}

}  // namespace kiln::baker
