#include "input/source.h"

#include <algorithm>
#include <array>

#include "model/error.h"
#include "model/limits.h"
#include "model/unicode.h"

namespace bifolio::input {
namespace {

using namespace std::string_view_literals;

constexpr std::size_t kSniffedBytes = 8192;
constexpr std::size_t kPdfHeaderReach = 1024;  // Readers accept this much junk before "%PDF-".

struct Signature {
  Kind kind;
  std::string_view bytes;
  std::size_t offset = 0;
};

constexpr auto kSignatures = std::to_array<Signature>({
    {Kind::pdf, "%PDF"},
    {Kind::image, "\x89PNG"},
    {Kind::image, "\xFF\xD8\xFF"},
    {Kind::image, "GIF87a"},
    {Kind::image, "GIF89a"},
    {Kind::image, "II*\0"sv},
    {Kind::image, "MM\0*"sv},
    {Kind::image, "II+\0"sv},
    {Kind::image, "MM\0+"sv},
    {Kind::image, "WEBPVP8", 8},
    {Kind::image, "\0\0\0\x0CjP  "sv},
    {Kind::image, "ftypavi", 4},
    {Kind::image, "ftyphe", 4},
    {Kind::image, "ftypmif", 4},
    {Kind::image, "ftypmsf", 4},
    {Kind::office, "PK\x03\x04"},
    {Kind::office, "\xD0\xCF\x11\xE0"},
    {Kind::office, "{\\rtf"},
    {Kind::text, "\xFF\xFE"},
    {Kind::text, "\xFE\xFF"},
});

// Two letters are too weak a signature, but the size of the header that follows has three zero bytes.
bool is_bitmap(std::string_view head) {
  return head.starts_with("BM") && head.size() > 18 && head.substr(15, 3) == "\0\0\0"sv;
}

bool is_pdf_after_junk(std::string_view head) {
  const std::size_t header = head.substr(0, kPdfHeaderReach).find("%PDF-");
  return header != std::string_view::npos && head.substr(header).contains(" 0 obj");
}

bool is_text(std::string_view head) {
  const auto controls = std::ranges::count_if(head, [](unsigned char c) {
    return c < ' ' && !is_space(c) && c != '\x1A' && c != '\x1B';  // DOS's end of file; terminal colours.
  });
  return controls <= std::max(std::ssize(head) / 100, 1Z);
}

}  // namespace

std::optional<Kind> sniff(std::string_view bytes) {
  const std::string_view head = bytes.substr(0, kSniffedBytes);
  for (const auto& [kind, signature, offset] : kSignatures)
    if (head.size() > offset && head.substr(offset).starts_with(signature)) return kind;
  if (is_bitmap(head)) return Kind::image;
  if (is_pdf_after_junk(head)) return Kind::pdf;
  if (is_text(head)) return Kind::text;
  return std::nullopt;
}

Source make_source(std::string name, File file, std::string stamp) {
  const std::size_t size = file.size();
  if (size == 0) fail(ErrorCode::damaged, "the file is empty");
  if (size > limits::kSourceBytes)
    fail(ErrorCode::too_large, "the file is larger than the limit of {} MiB",
         limits::kSourceBytes / limits::kMebibyte);
  const std::optional<Kind> kind = sniff(file.read(0, kSniffedBytes));
  if (!kind) fail(ErrorCode::unsupported, "the file is not a PDF, an image, an Office document or text");
  name = valid_utf8(name);
  return {std::move(name), *kind, std::make_shared<File>(std::move(file)), std::move(stamp)};
}

Source make_source(std::string name, std::string_view bytes) {
  return make_source(std::move(name), File::in_memory(bytes));
}

}  // namespace bifolio::input
