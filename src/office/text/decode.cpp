#include "office/text/decode.h"

#include <array>
#include <cerrno>
#include <cstdint>
#include <memory>

#include <iconv.h>
#include <uchardet/uchardet.h>

#include "model/error.h"
#include "model/unicode.h"

namespace bifolio::office {
namespace {

constexpr std::string_view kByteOrderMark = "\uFEFF", kReplacement = "\uFFFD";

// Bytes that the encoding does not have become replacement characters.
std::string transcoded(std::string_view bytes, const std::string& encoding) {
  const iconv_t opened = iconv_open("UTF-8", encoding.c_str());
  if (reinterpret_cast<std::intptr_t>(opened) == -1)
    fail(Fault::unsupported, "The text is in the encoding {}, which Bifolio cannot read. Save it as UTF-8.",
         encoding);
  const std::unique_ptr<void, int (*)(iconv_t)> converter(opened, iconv_close);
  std::string text;
  char* in = const_cast<char*>(bytes.data());
  for (std::size_t in_left = bytes.size(); in_left > 0;) {
    std::array<char, 4096> buffer;
    char* out = buffer.data();
    std::size_t out_left = buffer.size();
    const bool stuck = iconv(opened, &in, &in_left, &out, &out_left) == SIZE_MAX && errno != E2BIG;
    text.append(buffer.data(), out);
    if (!stuck) continue;
    text += kReplacement;
    ++in;
    --in_left;
  }
  return text;
}

// A few broken characters among many sound ones are damage, not a sign of another encoding.
bool is_utf8(std::string_view bytes) {
  constexpr int kSoundPerBroken = 4;
  std::size_t sound = 0, broken = 0;
  while (!bytes.empty()) {
    const std::size_t before = bytes.size();
    if (static_cast<unsigned char>(bytes.front()) < 0x80)
      bytes.remove_prefix(1);
    else if (take_code_point(bytes); before - bytes.size() > 1)
      ++sound;
    else
      ++broken;
  }
  return sound >= broken * kSoundPerBroken;
}

std::string guess_encoding(std::string_view bytes) {
  const std::unique_ptr<uchardet, void (*)(uchardet_t)> detector(uchardet_new(), uchardet_delete);
  uchardet_handle_data(detector.get(), bytes.data(), bytes.size());
  uchardet_data_end(detector.get());
  const std::string name = uchardet_get_charset(detector.get());
  return name.empty() ? "WINDOWS-1252" : name;
}

}  // namespace

DecodedText decode_text(std::string_view bytes) {
  if (bytes.starts_with(kByteOrderMark)) return {std::string(bytes.substr(kByteOrderMark.size()))};
  if (is_utf8(bytes) && !bytes.starts_with("\xFF\xFE") && !bytes.starts_with("\xFE\xFF"))
    return {std::string(bytes)};
  const std::string encoding = guess_encoding(bytes);
  return {transcoded(bytes, encoding), encoding.starts_with("UTF") ? "" : encoding};
}

}  // namespace bifolio::office
