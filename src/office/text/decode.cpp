#include "office/text/decode.h"

#include <array>
#include <cerrno>
#include <cstdint>
#include <memory>
#include <utility>

#include <iconv.h>
#include <uchardet/uchardet.h>

#include "model/error.h"
#include "model/unicode.h"

namespace bifolio::office {
namespace {

constexpr std::string_view kByteOrderMark = "\uFEFF", kReplacement = "\uFFFD";
constexpr std::string_view kShiftToJapanese = "\x1B$B";  // Of ISO-2022-JP, whose bytes are all ASCII.

// Bytes that the encoding does not have become replacement characters.
DecodedText transcoded(std::string_view bytes, const std::string& encoding) {
  const iconv_t opened = iconv_open("UTF-8", encoding.c_str());
  if (reinterpret_cast<std::intptr_t>(opened) == -1)
    fail(ErrorCode::unsupported,
         "The text is in the encoding {}, which Bifolio cannot read. Save it as UTF-8.", encoding);
  const std::unique_ptr<void, int (*)(iconv_t)> converter(opened, iconv_close);
  DecodedText text;
  char* in = const_cast<char*>(bytes.data());
  for (std::size_t in_left = bytes.size(); in_left > 0;) {
    std::array<char, 4096> buffer;
    char* out = buffer.data();
    std::size_t out_left = buffer.size();
    const bool stuck = iconv(opened, &in, &in_left, &out, &out_left) == SIZE_MAX && errno != E2BIG;
    text.utf8.append(buffer.data(), out);
    if (!stuck) continue;
    text.utf8 += kReplacement;
    ++text.replaced;
    ++in;
    --in_left;
  }
  return text;
}

// A letter that is read in the wrong encoding often becomes a control character, which would not show. Those
// that terminals and DOS put in text are no letters.
void replace_controls(DecodedText& text) {
  const auto is_stray = [](char32_t c) {
    return (c > 0 && c < '\a') || (c > '\r' && c < ' ' && c != 0x1A && c != 0x1B) || (c >= 0x80 && c < 0xA0);
  };
  std::string shown;
  for (std::string_view rest = text.utf8; !rest.empty();) {
    const char32_t c = take_code_point(rest);
    text.replaced += is_stray(c);
    append_utf8(shown, is_stray(c) ? kReplacementCharacter : c);
  }
  text.utf8 = std::move(shown);
}

std::string guess_encoding(std::string_view bytes) {
  const std::unique_ptr<uchardet, void (*)(uchardet_t)> detector(uchardet_new(), uchardet_delete);
  uchardet_handle_data(detector.get(), bytes.data(), bytes.size());
  uchardet_data_end(detector.get());
  std::string name = uchardet_get_charset(detector.get());
  if (name.starts_with("MAC-")) name.erase(3, 1);  // As iconv spells these.
  return name.empty() ? "WINDOWS-1252" : name;
}

}  // namespace

DecodedText decode_text(std::string_view bytes) {
  // The detector would take a short text in UTF-8 for an older encoding.
  const bool is_utf8 = valid_utf8(bytes) == bytes && !bytes.contains(kShiftToJapanese);
  const std::string encoding = is_utf8 ? "UTF-8" : guess_encoding(bytes);
  const bool is_certain = is_utf8 || encoding == "UTF-16" || encoding == "UTF-32";  // Told by their marks.
  DecodedText text = transcoded(bytes, encoding);
  if (!is_certain) {
    text.guessed_encoding = encoding;
    replace_controls(text);
  }
  if (text.utf8.starts_with(kByteOrderMark)) text.utf8.erase(0, kByteOrderMark.size());
  return text;
}

}  // namespace bifolio::office
