// A metafile is a list of drawing calls, each led by its type and its size. The offsets are those of
// [MS-EMF] and [MS-WMF].
#include "office/drawing/metafile.h"

#include <algorithm>
#include <array>
#include <cstdint>

#include "model/unicode.h"
#include "office/clean.h"
#include "office/legacy/compound_file.h"

namespace bifolio::office {
namespace {

constexpr std::size_t kSignature = 40, kRecordHead = 8;
constexpr std::uint32_t kDrawText = 84;
// Those that draw a bitmap, then those that draw text in rarer ways.
constexpr std::array<std::uint32_t, 6> kUnreadRecords{80, 81, 83, 96, 97, 108};
constexpr std::size_t kX = 36, kY = 40, kCount = 44, kString = 48, kOptions = 52, kAdvances = 72;
constexpr std::uint32_t kGlyphNumbers = 0x10;

struct Run {
  std::string text;
  long left = 0, right = 0, y = 0;
  long letter_width = 0;
};

Run read_run(std::string_view record) {
  const auto field = [&](std::size_t offset) { return little_endian(record, offset, 4); };
  const std::size_t count = std::min<std::size_t>(field(kCount), record.size() / 2);
  std::u16string text;
  long width = 0;
  for (std::size_t i = 0; i < count; ++i) {
    text += static_cast<char16_t>(little_endian(record, field(kString) + 2 * i, 2));
    width += field(field(kAdvances) + 4 * i);
  }
  const long left = static_cast<std::int32_t>(field(kX));
  return {clean(to_utf8(text)), left, left + width, field(kY),
          count > 0 ? width / static_cast<long>(count) : 0};
}

// Most pictures in the older format are clip art or a logo, and draw only shapes.
bool is_wordless_wmf(std::string_view bytes) {
  constexpr std::string_view kPlaceable = "\xD7\xCD\xC6\x9A";
  constexpr std::size_t kPlaceableHead = 22, kHead = 18, kSmallestRecord = 6;
  // Those that draw text, then those that draw a bitmap.
  constexpr std::array<std::uint32_t, 8> kMayShowWords{0x521, 0xA32, 0x922, 0x940,
                                                       0xB23, 0xB41, 0xD33, 0xF43};
  std::size_t at = bytes.starts_with(kPlaceable) ? kPlaceableHead : 0;
  if (2 * little_endian(bytes, at + 2, 2) != kHead) return false;
  for (at += kHead; at + kSmallestRecord <= bytes.size();) {
    const std::size_t size = std::size_t{2} * little_endian(bytes, at, 4);
    const std::uint32_t type = little_endian(bytes, at + 4, 2);
    if (size < kSmallestRecord || std::ranges::contains(kMayShowWords, type)) return false;
    if (type == 0) return true;  // The last record.
    at += size;
  }
  return false;
}

}  // namespace

MetafileText metafile_text(std::string_view bytes) {
  if (bytes.size() < kSignature || !bytes.substr(kSignature).starts_with(" EMF"))
    return {.is_whole = is_wordless_wmf(bytes)};
  std::string text;
  bool opaque = false;
  for (Run last; bytes.size() >= kRecordHead;) {
    const std::string_view record =
        bytes.substr(0, std::max<std::size_t>(little_endian(bytes, 4, 4), kRecordHead));
    bytes.remove_prefix(record.size());
    const std::uint32_t type = little_endian(record, 0, 4);
    const bool numbered = type == kDrawText && (little_endian(record, kOptions, 4) & kGlyphNumbers);
    opaque |= numbered || std::ranges::contains(kUnreadRecords, type);
    if (type != kDrawText || numbered) continue;
    Run run = read_run(record);
    if (run.y != last.y)
      text += '\n';
    else if (std::abs(run.left - last.right) > last.letter_width / 3)
      text += ' ';
    text += run.text;
    last = std::move(run);
  }
  return {std::string(trimmed(text)), !opaque};
}

}  // namespace bifolio::office
